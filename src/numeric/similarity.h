#pragma once

#include <optional>
#include <span>

#include "kinfant/point.h"

namespace kinfant::numeric {

/// A turn and a change of scale about the origin, then a shift. It never mirrors. The default is
/// the identity.
struct Similarity {
  Point x_axis{1, 0};  // Where the turn and the scale take (1, 0).
  Point shift{0, 0};

  /// For a displacement, which the shift does not change.
  [[nodiscard]] Point apply_linear(Point a) const {
    return {x_axis.x * a.x - x_axis.y * a.y, x_axis.y * a.x + x_axis.x * a.y};
  }
  [[nodiscard]] Point apply(Point a) const { return apply_linear(a) + shift; }
  [[nodiscard]] Similarity inverse() const;
  [[nodiscard]] double scale() const { return norm(x_axis); }

  /// Positive is clockwise in a picture, as for `rotate`.
  [[nodiscard]] double angle_rad() const { return std::atan2(x_axis.y, x_axis.x); }
};

/// The similarity that takes `from` closest to `to`, by weighted least squares. No `weights` means
/// equal ones. Pairs with a missing point or without a positive weight are skipped. Empty unless
/// two distinct points remain on each side.
[[nodiscard]] std::optional<Similarity> fit_similarity(std::span<const Point> from,
                                                       std::span<const Point> to,
                                                       std::span<const double> weights = {});

}  // namespace kinfant::numeric
