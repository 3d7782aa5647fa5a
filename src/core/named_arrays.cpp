#include "core/named_arrays.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace kinfant {

void NamedArrays::add(const std::string& name, Array array) {
  double size = 1;  // A double cannot overflow here, and is exact for any size that fits in memory.
  for (const int side : array.shape) {
    size = side < 0 ? NAN : size * side;
  }
  const auto check = [&](const auto& values) {
    if (static_cast<double>(values.size()) != size) {
      throw std::invalid_argument(fmt::format("the array '{}' does not fit its shape", name));
    }
    if (!std::ranges::all_of(values, [](auto value) { return std::isfinite(value); })) {
      throw std::invalid_argument(fmt::format("the array '{}' is not all finite", name));
    }
  };
  std::visit(check, array.values);
  if (!arrays_.emplace(name, std::move(array)).second) {
    throw std::invalid_argument(fmt::format("there are two arrays named '{}'", name));
  }
}

const Array& NamedArrays::find(std::string_view name, const std::vector<int>& shape) const {
  const auto found = arrays_.find(name);
  if (found == arrays_.end()) {
    throw input_error("the array '{}' is missing", name);
  }
  const auto fits = [](int side, int wanted) { return wanted == kAny || side == wanted; };
  if (!std::ranges::equal(found->second.shape, shape, fits)) {
    throw input_error("the array '{}' has the wrong shape, {}", name,
                      fmt::join(found->second.shape, " x "));
  }
  return found->second;
}

}  // namespace kinfant
