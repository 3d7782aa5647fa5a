#pragma once

#include <optional>
#include <vector>

#include "kinfant/pose_track.h"

namespace kinfant::sharing {

struct Disc {
  Point centre;
  double radius = 0;

  [[nodiscard]] bool contains(Point point) const { return distance(centre, point) <= radius; }
};

/// Where the infant lies in one frame, in the picture's pixels.
struct InfantPlace {
  Disc head;  // Holds the whole head, with room for the tracker's error.
  /// The trunk and each piece of a limb that was found, each the convex hull of its discs.
  std::vector<std::vector<Disc>> body;
  Point trunk_centre;
  double trunk_px = 0;
};

/// One for each frame; empty where the head is not tracked.
using InfantPlaces = std::vector<std::optional<InfantPlace>>;

/// `trusted` has joints or the six body parts, and only those that passed the quality checks.
///
/// The head is tracked where the whole trunk is, and points of the head lie where that trunk would
/// have them. Either alone can be wrong: a network finds faces in bedding, and a trunk upside down.
[[nodiscard]] InfantPlaces places_of(const PoseTrack& trusted);

}  // namespace kinfant::sharing
