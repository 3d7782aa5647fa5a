#pragma once

#include <algorithm>
#include <concepts>

namespace kinfant::simulation {

/// Goes smoothly from 0 to 1 as `x` goes from `from` to `to`, which may be in either order.
template <std::floating_point T>
[[nodiscard]] constexpr T ease(T from, T to, T x) {
  const T t = std::clamp((x - from) / (to - from), T{0}, T{1});
  return t * t * (3 - 2 * t);
}

}  // namespace kinfant::simulation
