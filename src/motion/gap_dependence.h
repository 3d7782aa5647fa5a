#pragma once

#include <span>
#include <vector>

#include "motion/noise_floor.h"
#include "numeric/runs.h"

namespace kinfant::motion {

/// Gaps that add up to less of the usable time cannot hide much.
inline constexpr double kHarmlessGapShare = 0.04;

/// For a place in kMovingJoints: that of the limb's other joint, and that of the opposite joint.
[[nodiscard]] constexpr std::size_t neighbour_of(std::size_t j) { return j ^ 1U; }
[[nodiscard]] constexpr std::size_t opposite_of(std::size_t j) { return j ^ 2U; }

/// One joint of an evenly sampled track in the infant's frame, and where it was not seen.
struct GappedPath {
  std::vector<Point> path;         // With short gaps bridged.
  std::vector<double> speeds;      // Over 0.1 s and with their noise; NaN where that meets a gap.
  std::vector<numeric::Run> gaps;  // Bridged or not, in the frames that show any joint.
  double rate_hz = 0;
  int usable_count = 0;  // Of the frames that show any joint.
};

/// The frames in all the runs.
[[nodiscard]] int total_size(std::span<const numeric::Run> runs);

/// A sample with confidence 0 counts as bridged.
[[nodiscard]] GappedPath gapped_path(const PoseTrack& body, Joint joint);

enum class GapDependence {
  kNone,
  kOnMovement,  // The gaps come as the infant moves, or the joint leaves its usual range.
  kOther,       // They come at rest, or follow only what the other limbs do.
};

/// Whether joint `j` is missing not at random, by enough to bias its measures.
///
/// Each gap is ranked among all stretches of its length by what is known of it: the joint's speed
/// at its ends, the distance across it, how far the joint was heading out of its usual range, and
/// the speeds of the limb's other joint and of the other limbs. Gaps that have nothing to do with
/// movement have uniform ranks.
[[nodiscard]] GapDependence gap_dependence(const PerMovingJoint<GappedPath>& paths, std::size_t j);

}  // namespace kinfant::motion
