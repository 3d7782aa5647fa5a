#pragma once

#include "motion/noise_floor.h"

// Which joints' gaps leave them fit to measure, and in which frames. `body` is an evenly sampled
// track in the infant's frame.

namespace kinfant::motion {

/// Slower than this, in trunk lengths a second (about 2 cm/s), a joint is not counted as moving.
inline constexpr double kMinMovingSpeed = 0.1;

/// No measure rests on less.
inline constexpr double kMinMeasuredS = 3;

enum class Measurability {
  kMeasurable,
  kSeenTooLittle,
  kLostInMovement,
  kMayMoveUnseen,  // Its gaps are not shown to be harmless.
  kNotComparable,  // The opposite joint cannot be measured well in the frames that show this one.
};

/// Whether the joint may have moved in its gaps otherwise than where it was seen.
[[nodiscard]] constexpr bool has_biased_gaps(Measurability verdict) {
  return verdict == Measurability::kLostInMovement || verdict == Measurability::kMayMoveUnseen;
}

/// The fewest frames that a measure may rest on, of `usable_count`.
[[nodiscard]] int min_measured_count(int usable_count, double rate_hz);

[[nodiscard]] PerMovingJoint<Measurability> judge_measurability(const PoseTrack& body);

/// The track without the joints that are not measurable. Where a joint and its opposite both are,
/// each is kept only in the frames that show both.
[[nodiscard]] PoseTrack measurable_track(PoseTrack body,
                                         const PerMovingJoint<Measurability>& verdicts);

}  // namespace kinfant::motion
