#pragma once

#include <optional>
#include <span>

#include "core/named_arrays.h"

// A method cannot tell a tracker's noise from small movements, so a model holds only for about the
// noise that it learned from.

namespace kinfant::screening {

/// Of the measure `tracking_noise`, in trunk lengths.
struct NoiseRange {
  double least = 0;
  double most = 0;

  /// Whether `noise` lies well outside. One that is not known does not.
  [[nodiscard]] bool excludes(double noise) const;
};

/// Of the values that are known, if any is.
[[nodiscard]] std::optional<NoiseRange> noise_range(std::span<const double> noises);

void add_noise_range(NoiseRange range, NamedArrays& arrays);

/// Nothing if the model has none. Throws InputError if it makes no sense.
[[nodiscard]] std::optional<NoiseRange> read_noise_range(const NamedArrays& arrays);

}  // namespace kinfant::screening
