#pragma once

#include <bitset>
#include <span>
#include <vector>

#include "core/finding.h"
#include "core/pose_track.h"
#include "numeric/runs.h"

namespace kinfant {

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
  kPartsLost,  // Of the six that the flow tracker follows.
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

/// The time that frames cover. The last lasts until the next, or `step_s` if that is far off.
[[nodiscard]] Stretch stretch_of(Run frames, std::span<const double> times_s, double step_s);

/// The stretches in order, joined where they overlap or are at most `max_gap_s` apart.
[[nodiscard]] std::vector<Stretch> unite(std::vector<Stretch> stretches, double max_gap_s = 0);

/// What is left of `whole` without `removed`, which are in order and apart.
[[nodiscard]] std::vector<Stretch> remainder(Stretch whole, std::span<const Stretch> removed);

/// The frames whose times a stretch contains.
[[nodiscard]] Run frames_of(Stretch stretch, std::span<const double> times_s);

[[nodiscard]] double total_duration_s(std::span<const Stretch> stretches);

/// Per time, whether one of the stretches contains it. Both are in order.
[[nodiscard]] std::vector<bool> within(std::span<const Stretch> stretches,
                                       std::span<const double> times_s);

/// Incidents of one fault in order, the closest merged until at most `max_count` are left. Those
/// that overlap become one and count once.
[[nodiscard]] std::vector<Incident> merge_closest(std::vector<Incident> incidents, int max_count);

}  // namespace kinfant
