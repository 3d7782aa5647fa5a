#include "formats/array_file.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <fstream>
#include <limits>
#include <nlohmann/json.hpp>
#include <utility>

#include "formats/text.h"
#include "system/sha256.h"

namespace kinfant::formats {
namespace {

using Json = nlohmann::json;

static_assert(std::endian::native == std::endian::little,
              "arrays are stored as they lie in memory");

constexpr std::size_t kMaxHeaderBytes = 8 << 20;  // The fingerprints of the largest study fit.

/// NumPy's names for the alternatives of `Array::values`.
constexpr std::array<std::string_view, 3> kTypeNames = {"float32", "float64", "int32"};

/// Takes a file's parts from its front.
class FrontReader {
 public:
  explicit FrontReader(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] std::string_view rest() const { return rest_; }

  std::string_view line() {
    const std::size_t end = rest_.substr(0, kMaxHeaderBytes).find('\n');
    if (end == std::string_view::npos) {
      throw input_error("its header has no end");
    }
    return take(end + 1).substr(0, end);
  }

  template <typename T>
  std::vector<T> numbers(double count) {
    if (count * sizeof(T) > static_cast<double>(rest_.size())) {
      throw input_error("an array is longer than the file");
    }
    std::vector<T> values(static_cast<std::size_t>(count));
    std::ranges::copy(take(values.size() * sizeof(T)), reinterpret_cast<char*>(values.data()));
    return values;
  }

 private:
  std::string_view take(std::size_t size) {
    return std::exchange(rest_, rest_.substr(size)).substr(0, size);
  }

  std::string_view rest_;
};

Array read_array(const Json& entry, FrontReader& reader) {
  constexpr std::size_t kMaxDimensions = 8;
  Array array;
  double count = 1;
  for (const Json& side : list_in(entry, "shape", kMaxDimensions)) {
    count *= array.shape.emplace_back(whole_number(side, 0, std::numeric_limits<int>::max()));
  }
  const auto type = entry.at("type").get<std::string>();
  if (type == kTypeNames[0]) {
    array.values = reader.numbers<float>(count);
  } else if (type == kTypeNames[1]) {
    array.values = reader.numbers<double>(count);
  } else if (type == kTypeNames[2]) {
    array.values = reader.numbers<std::int32_t>(count);
  } else {
    throw input_error("an array has the unknown type '{}'", excerpt(type));
  }
  return array;
}

NamedArrays read_arrays(const Json& header, FrontReader reader) {
  constexpr std::size_t kMaxArrays = 10'000;
  NamedArrays arrays;
  for (const Json& entry : list_in(header, "arrays", kMaxArrays)) {
    const std::string name = excerpt(entry.at("name").get<std::string>());
    try {
      arrays.add(entry.at("name").get<std::string>(), read_array(entry, reader));
    } catch (const std::invalid_argument&) {
      throw input_error("the array '{}' is there twice, or is not all finite", name);
    }
  }
  if (!reader.rest().empty()) {
    throw input_error("there are bytes after the last array");
  }
  return arrays;
}

std::string magic_of(const ArrayFileKind& kind) { return fmt::format("kinfant {} ", kind.noun); }

}  // namespace

std::string sealed(const ArrayFileKind& kind, std::string_view body) {
  return fmt::format("{}{}\n{}\n{}", magic_of(kind), kind.format, system::sha256(body), body);
}

std::string to_array_file(const ArrayFileKind& kind, Json header, const NamedArrays& arrays) {
  Json& entries = header["arrays"] = Json::array();
  for (const auto& [name, array] : arrays.all()) {
    entries.push_back(
        {{"name", name}, {"type", kTypeNames.at(array.values.index())}, {"shape", array.shape}});
  }
  std::string body = header.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
  for (const auto& [name, array] : arrays.all()) {
    const auto bytes = std::visit(
        [](const auto& values) { return std::as_bytes(std::span(values)); }, array.values);
    body.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  }
  return sealed(kind, body);
}

void parse_array_file(const ArrayFileKind& kind, std::string_view bytes, std::string_view name,
                      const std::function<void(const Json& header, NamedArrays)>& take) {
  const std::string magic = magic_of(kind);
  if (!bytes.starts_with(magic)) {
    throw input_error("{}: is not a Kinfant {}. Give a file that '{}' wrote.", name, kind.noun,
                      kind.writer);
  }
  const auto damaged = [&](std::string_view cause) {
    return input_error("{}: the {} is damaged: {}. Copy it again, or train it again.", name,
                       kind.noun, cause);
  };
  int format = 0;
  const char* end = std::from_chars(bytes.begin() + magic.size(), bytes.end(), format).ptr;
  const std::string_view rest(end, bytes.end());
  if (format > kind.format) {
    throw input_error(
        "{}: the {} is of format {}, which is newer than this Kinfant's, {}. Update Kinfant.", name,
        kind.noun, format, kind.format);
  }
  if (format != kind.format || !rest.starts_with('\n')) {
    throw damaged(rest.starts_with('\r') ? "its line endings were changed, as for a text file"
                                         : "its first line names no format");
  }
  try {
    FrontReader reader(rest.substr(1));
    const std::string_view checksum = reader.line();
    if (checksum != system::sha256(reader.rest())) {
      throw input_error("it does not match its checksum");
    }
    const Json header = Json::parse(reader.line());
    take(header, read_arrays(header, reader));
  } catch (const InputError& error) {
    throw damaged(error.what());
  } catch (const Json::exception&) {
    throw damaged("its header is incomplete or not JSON");
  }
}

int whole_number(const Json& json, int low, int high) {
  if (!json.is_number_integer() || json.get<double>() < low || json.get<double>() > high) {
    throw input_error("a count is not a whole number from {} to {}", low, high);
  }
  return json.get<int>();
}

const Json& list_in(const Json& json, const char* key, std::size_t max_size) {
  const Json& list = json.at(key);
  if (list.get_ref<const Json::array_t&>().size() > max_size) {
    throw input_error("its list '{}' is too long", key);
  }
  return list;
}

bool is_array_file(const ArrayFileKind& kind, const std::filesystem::path& path) {
  const std::string magic = magic_of(kind);
  std::string start(magic.size(), ' ');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start == magic;
}

}  // namespace kinfant::formats
