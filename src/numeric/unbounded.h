#pragma once

#include <algorithm>
#include <cmath>

namespace kinfant::numeric {

/// Maps values onto the whole line: by the logarithm if they have a lower bound, by the logit if
/// they have both, and otherwise not at all. `margin` keeps a value on a bound finite.
struct Unbounded {
  double least = -HUGE_VAL;
  double most = HUGE_VAL;  // Finite only if `least` is.
  double margin = 0;

  [[nodiscard]] double operator()(double value) const {
    const double held = std::clamp(value, least, most);
    return std::isfinite(least) ? std::log(held - least + margin) -
                                      (std::isfinite(most) ? std::log(most - held + margin) : 0)
                                : value;
  }

  [[nodiscard]] double slope(double value) const {
    return std::isfinite(least) ? 1 / (value - least + margin) + 1 / (most - value + margin) : 1;
  }

  /// Held within the bounds.
  [[nodiscard]] double inverse(double mapped) const {
    if (!std::isfinite(least)) {
      return mapped;
    }
    const double above = std::isfinite(most) ? (most - least + 2 * margin) / (1 + std::exp(-mapped))
                                             : std::exp(mapped);
    return std::clamp(least - margin + above, least, most);
  }
};

}  // namespace kinfant::numeric
