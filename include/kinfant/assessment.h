#pragma once

#include <string>
#include <vector>

#include "kinfant/finding.h"
#include "kinfant/pose_track.h"

namespace kinfant {

/// Which of a recording's poses can be trusted.
struct Assessment {
  /// The same frames and pixels, with side swaps repaired and all that is not trusted missing.
  /// Of the skeleton's points it has only those that are a `Joint`.
  PoseTrack trusted;
  std::vector<Stretch> usable;
  double usable_s = 0;
  bool assessable = false;        // Whether enough is usable for measures.
  std::vector<Finding> findings;  // Those about the whole recording first, then by time.
};

/// How much of one joint, or body segment, a recording shows.
struct JointCoverage {
  std::string joint;
  double share = 0;  // Of the usable time, from 0 to 1.
};

}  // namespace kinfant
