#pragma once

#include <bitset>
#include <vector>

#include "cleaning/stretches.h"
#include "kinfant/pose_track.h"

namespace kinfant::cleaning {

/// What is wrong with a frame, or with some of its joints.
enum class Fault {
  kNone,
  // These leave whole frames out.
  kNoInfant,
  kOutOfView,
  kMisshapen,
  kAdult,
  kTwisted,
  kOnSide,
  kProne,
  kCarried,
  kJumped,
  kStrayed,  // Too many of its joints did.
  kSparse,
  kSegmentsLost,  // Of the six that the flow tracker follows.
  kMotionless,
  kEarlier,  // An earlier stage has a finding about it.
  // These leave the rest of the frame in.
  kJointHidden,
  kJointAstray,
  kSwapped,
};

/// Gives `fault` to each frame that has none yet and for which `applies(frame)`.
template <typename Predicate>
[[nodiscard]] std::vector<Fault> with_fault(std::vector<Fault> faults, Fault fault,
                                            Predicate applies) {
  for (int frame = 0; frame < std::ssize(faults); ++frame) {
    if (faults[frame] == Fault::kNone && applies(frame)) {
      faults[frame] = fault;
    }
  }
  return faults;
}

using JointSet = std::bitset<kJointCount>;

/// A fault that lasted for a time, or several that were merged.
struct Incident {
  Fault fault = Fault::kNone;
  Stretch stretch;
  JointSet joints;
  int count = 1;
  double total_s = stretch.duration_s();  // Without the time between those merged.
};

/// A track with some of its joints mended or removed, and what was wrong with them.
struct Mended {
  PoseTrack track;
  std::vector<Incident> incidents;
};

[[nodiscard]] JointSet joint_set(std::initializer_list<Joint> joints);

/// Incidents of one fault in order, the closest merged until at most `max_count` are left. Those
/// that overlap become one and count once.
[[nodiscard]] std::vector<Incident> merge_closest(std::vector<Incident> incidents, int max_count);

}  // namespace kinfant::cleaning
