#pragma once

#include <string>
#include <vector>

#include "tracking/adapt/labelled_look.h"

namespace kinfant::tracking {

/// The pictures of one infant, or of one source of stills. They are learned from or held out
/// together.
struct TuningGroup {
  enum class Kind { kVideos, kStills, kCorrectedVideos };

  Kind kind = Kind::kVideos;
  std::vector<LabelledLook> looks;
  bool of_study = false;  // Else nobody knows whose it is.
};

struct TuningSplit {
  std::vector<TuningGroup> training;
  std::vector<TuningGroup> held_out;
  bool whole_groups = true;  // False if there was only one, of which a part is held out.
};

/// Holds out about an eighth of the pictures of each kind that has several groups, and at least one
/// group of it. No group may be empty.
[[nodiscard]] TuningSplit hold_out(std::vector<TuningGroup> groups);

}  // namespace kinfant::tracking
