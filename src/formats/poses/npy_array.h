#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kinfant::formats {

inline constexpr std::size_t kMaxNpyValues = 60'000'000;

[[nodiscard]] bool is_npy(std::string_view first_bytes);

/// Whether they start a zip archive whose first member is an .npy file.
[[nodiscard]] bool is_npz(std::string_view first_bytes);

/// An array in NumPy's .npy format, versions 1 to 3, with either order of bytes and of axes.
/// Python objects are never unpickled: such an array holds neither numbers nor text.
class NpyArray {
 public:
  /// `bytes` must outlive the array. Throws InputError, starting with `name`, if they are damaged
  /// or past the limit.
  NpyArray(std::string_view bytes, const std::string& name);

  [[nodiscard]] bool holds_numbers() const;
  [[nodiscard]] bool holds_text() const { return kind_ == 'U' || kind_ == 'S'; }
  [[nodiscard]] const std::vector<std::size_t>& shape() const { return shape_; }
  [[nodiscard]] std::size_t size() const { return size_; }

  /// How far apart neighbours along an axis are, in elements.
  [[nodiscard]] std::size_t stride(std::size_t axis) const;

  [[nodiscard]] double number(std::size_t element) const;

  /// With '?' for each character that is not ASCII.
  [[nodiscard]] std::string text(std::size_t element) const;

 private:
  void read_header(std::string_view header, const std::string& name);
  [[nodiscard]] std::uint64_t word(std::size_t offset, std::size_t width) const;

  std::string_view data_;
  std::vector<std::size_t> shape_;
  std::size_t size_ = 1;
  std::size_t width_ = 0;  // Of an element, in bytes.
  char kind_ = 'O';        // NumPy's letter for the type.
  bool big_endian_ = false;
  bool fortran_order_ = false;
};

}  // namespace kinfant::formats
