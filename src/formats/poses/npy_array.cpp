#include "formats/poses/npy_array.h"

#include <bit>
#include <boost/regex.hpp>
#include <cmath>

#include "core/error.h"
#include "kinfant/point.h"

namespace kinfant::formats {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";
constexpr std::size_t kMaxNpyHeaderBytes = 10'000;  // NumPy's own limit.
constexpr std::size_t kCharacterBytes = 4;

[[noreturn]] void fail_damaged(const std::string& name) {
  throw input_error("{}: the NumPy array is damaged or cut short. Save or copy it again.", name);
}

/// IEEE 754's 16 bits: a sign, 5 of exponent and 10 of fraction.
double from_half(std::uint64_t bits) {
  const int exponent = static_cast<int>((bits >> 10U) & 31U);
  const auto fraction = static_cast<double>(bits & 1023U);
  if (exponent == 31) {
    return kMissing;
  }
  const double size =
      exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
  return (bits >> 15U) == 0 ? size : -size;
}

}  // namespace

bool is_npy(std::string_view first_bytes) { return first_bytes.starts_with(kMagic); }

bool is_npz(std::string_view first_bytes) {
  constexpr std::size_t kNameLengthAt = 26;
  constexpr std::size_t kNameAt = 30;
  return first_bytes.starts_with("PK\x03\x04") && first_bytes.size() > kNameAt &&
         first_bytes.substr(kNameAt, static_cast<unsigned char>(first_bytes[kNameLengthAt]))
             .ends_with(".npy");
}

NpyArray::NpyArray(std::string_view bytes, const std::string& name) : data_(bytes) {
  const std::size_t length_at = kMagic.size() + 2;
  if (!is_npy(bytes) || bytes.size() < length_at + 4) {
    fail_damaged(name);
  }
  const std::size_t length_width = bytes[kMagic.size()] == 1 ? 2 : 4;
  const std::size_t length = word(length_at, length_width);
  bytes.remove_prefix(length_at + length_width);
  if (length > std::min(bytes.size(), kMaxNpyHeaderBytes)) {
    fail_damaged(name);
  }
  read_header(bytes.substr(0, length), name);
  data_ = bytes.substr(length);
  if (data_.size() < size_ * width_) {
    fail_damaged(name);
  }
}

// The header is a Python dictionary, as in {'descr': '<f4', 'fortran_order': False, 'shape': (9,
// 2)}.
void NpyArray::read_header(std::string_view header, const std::string& name) {
  static const boost::regex type(R"('descr': *'([<>|=])([fiubUS])(\d{1,4})')");
  static const boost::regex order("'fortran_order': *(True|False)");
  static const boost::regex sides(R"('shape': *\(([0-9L, ]{0,200})\))");
  static const boost::regex side(R"(\d+)");
  const std::string text(header);
  boost::smatch match;
  if (regex_search(text, match, type)) {
    big_endian_ = match[1] == ">";
    kind_ = match.str(2).front();
    width_ = std::stoul(match.str(3)) * (kind_ == 'U' ? kCharacterBytes : 1);
  }
  if (!regex_search(text, match, order)) {
    fail_damaged(name);
  }
  fortran_order_ = match[1] == "True";
  if (!regex_search(text, match, sides)) {
    fail_damaged(name);
  }
  double size = 1;  // Without the axes of no length, so that they cannot hide a huge one.
  for (boost::sregex_iterator at(match[1].first, match[1].second, side), end; at != end; ++at) {
    const double length = std::stod(at->str());
    size *= std::max(length, 1.0);
    if (size > kMaxNpyValues) {
      throw input_error("{}: an array holds more than {} values, which is the limit.", name,
                        kMaxNpyValues);
    }
    shape_.push_back(static_cast<std::size_t>(length));
    size_ *= shape_.back();
  }
}

bool NpyArray::holds_numbers() const {
  const bool whole = kind_ == 'i' || kind_ == 'u' || kind_ == 'b';
  return (whole || (kind_ == 'f' && width_ > 1)) && std::has_single_bit(width_) &&
         width_ <= sizeof(double);
}

std::size_t NpyArray::stride(std::size_t axis) const {
  std::size_t stride = 1;
  for (std::size_t other = 0; other < shape_.size(); ++other) {
    stride *= (fortran_order_ ? other < axis : other > axis) ? shape_[other] : 1;
  }
  return stride;
}

std::uint64_t NpyArray::word(std::size_t offset, std::size_t width) const {
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < width; ++i) {
    const auto byte = static_cast<unsigned char>(data_[offset + (big_endian_ ? i : width - 1 - i)]);
    bits = (bits << 8U) | byte;
  }
  return bits;
}

double NpyArray::number(std::size_t element) const {
  const std::uint64_t bits = word(element * width_, width_);
  if (kind_ == 'i') {
    const std::size_t unused = 8 * (sizeof(bits) - width_);
    return static_cast<double>(static_cast<std::int64_t>(bits << unused) >> unused);
  }
  if (kind_ != 'f') {
    return static_cast<double>(bits);
  }
  if (width_ == sizeof(float)) {
    return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  }
  return width_ == sizeof(double) ? std::bit_cast<double>(bits) : from_half(bits);
}

std::string NpyArray::text(std::size_t element) const {
  const std::size_t step = kind_ == 'U' ? kCharacterBytes : 1;
  std::string text;
  for (std::size_t at = 0; at < width_; at += step) {
    if (const std::uint64_t code = word(element * width_ + at, step); code != 0) {
      text += code >= ' ' && code <= '~' ? static_cast<char>(code) : '?';
    }
  }
  return text;
}

}  // namespace kinfant::formats
