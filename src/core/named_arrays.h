#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/error.h"

namespace kinfant {

/// Numbers in a box of any number of dimensions, the last varying fastest.
struct Array {
  std::vector<int> shape;
  std::variant<std::vector<float>, std::vector<double>, std::vector<std::int32_t>> values;

  bool operator==(const Array& other) const = default;
};

/// All that a method has learned: numbers under names, and nothing that can run.
///
/// They may have come from a file, so the readers throw InputError for an array that is absent,
/// or not of the type or the shape asked for.
class NamedArrays {
 public:
  /// In a shape asked for, a side of any length.
  static constexpr int kAny = -1;

  /// Throws std::invalid_argument if the name is taken, the shape does not fit the values, or one
  /// of them is not finite.
  void add(const std::string& name, Array array);

  /// An array of one dimension.
  template <typename T>
  void add(const std::string& name, std::vector<T> values) {
    const int size = static_cast<int>(values.size());
    add(name, Array{.shape = {size}, .values = std::move(values)});
  }

  /// The values, for as long as this object lives.
  template <typename T>
  [[nodiscard]] std::span<const T> get(std::string_view name, const std::vector<int>& shape) const {
    const auto* values = std::get_if<std::vector<T>>(&find(name, shape).values);
    if (values == nullptr) {
      throw input_error("the array '{}' holds the wrong type of number", name);
    }
    return *values;
  }

  [[nodiscard]] const std::map<std::string, Array, std::less<>>& all() const { return arrays_; }

  bool operator==(const NamedArrays& other) const = default;

 private:
  [[nodiscard]] const Array& find(std::string_view name, const std::vector<int>& shape) const;

  std::map<std::string, Array, std::less<>> arrays_;
};

}  // namespace kinfant
