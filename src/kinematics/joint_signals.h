#pragma once

#include <span>
#include <vector>

#include "core/pose_track.h"
#include "motion/noise_floor.h"

namespace kinfant {

/// Slower than this, in trunk lengths a second (about 2 cm/s), a joint is not counted as moving.
inline constexpr double kMinMovingSpeed = 0.1;

/// One of kMovingJoints, frame by frame and freed of noise. NaN where it is not known, and
/// everywhere if the joint is seen too little to be measured.
struct JointSignals {
  std::vector<Point> position;
  std::vector<Point> velocity;
  std::vector<double> speed;
  std::vector<double> acceleration;
  std::vector<double> moving;  // 1 or 0.
  JointSpectrum spectrum;
  double bandwidth_hz = kMissing;
  bool moves = false;  // More than its noise, over the whole recording.
};

struct BodySignals {
  double rate_hz = 0;
  double step_hz = 0;  // Of the spectra.
  int min_count = 0;   // The fewest frames that a measure may rest on.
  int seen_count = 0;  // Frames with any joint.
  PerMovingJoint<JointSignals> joints;
  std::vector<double> noise_spectrum;
  double noise_rms = kMissing;

  /// For an index into kLimbs.
  [[nodiscard]] const JointSignals& middle(std::size_t limb) const { return joints[2 * limb]; }
  [[nodiscard]] const JointSignals& distal(std::size_t limb) const { return joints[2 * limb + 1]; }

  /// The values if enough of them are present, or else none.
  [[nodiscard]] std::span<const double> if_enough(std::span<const double> values) const;
};

[[nodiscard]] BodySignals body_signals(const PoseTrack& body);

}  // namespace kinfant
