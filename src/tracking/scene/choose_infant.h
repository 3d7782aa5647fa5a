#pragma once

#include <optional>
#include <span>
#include <vector>

#include "tracking/scene/tracklet.h"

namespace kinfant::tracking {

struct Choice {
  std::vector<int> bodies;  // Those that are the infant. They do not overlap in time.
  /// Who else was there. A finding's stretch is one in which the infant cannot be told.
  std::vector<Finding> findings;
};

/// Whether a limb ranged further than tracking noise does on a doll.
[[nodiscard]] bool moves(const BodySummary& body);

/// Picks the infant among the bodies that were followed: the one at `subject`, or else the one
/// that is built like an infant and moves. The infant may be several of them, one after another.
[[nodiscard]] Choice choose_infant(std::span<const BodySummary> bodies,
                                   std::optional<Point> subject);

}  // namespace kinfant::tracking
