#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "kinematics/joint_signals.h"

// How varied the directions of small movements are, in the manner of FidgetyFind (Morais et al.
// 2023).

namespace kinfant::kinematics {

struct SmallMovementRegion {
  std::string_view name;
  std::size_t limb;  // An index into kLimbs.
  bool is_end;       // A hand or a foot. A hip's movement is that of its knee.
};

inline constexpr std::array<SmallMovementRegion, 6> kSmallMovementRegions = {{
    {"left_hip", 2, false},
    {"right_hip", 3, false},
    {"left_hand", 0, true},
    {"right_hand", 1, true},
    {"left_foot", 2, true},
    {"right_foot", 3, true},
}};

/// Ends the name of each of these measures.
inline constexpr std::string_view kVarietySuffix = "small_movement_variety";

struct DirectionVariety {
  std::vector<numeric::Run> windows;
  /// For each region and window, from 0 to 1. It is 0 with too few small steps, and NaN with too
  /// many large ones, or where the tracking is too poor to show small ones.
  std::array<std::vector<double>, kSmallMovementRegions.size()> scores;
  std::array<double, kSmallMovementRegions.size()> noise_errors{};  // As standard errors.
};

/// The RMS speed that noise alone gives a joint at the frequencies of small movements.
[[nodiscard]] double noise_speed_of(const JointSignals& joint, const BodySignals& body);

/// `ends` are the signals of the hands and feet, of the same frames. They may be `body` itself.
[[nodiscard]] DirectionVariety direction_variety(const BodySignals& body, const BodySignals& ends);

/// The mean over a region's windows. NaN if too few have a score.
[[nodiscard]] numeric::Replicates mean_variety(const DirectionVariety& variety, std::size_t region,
                                               const BodySignals& body);

/// The mean of the hips', the hands' and the feet's, each from the sides that have one. NaN unless
/// all three have.
[[nodiscard]] numeric::Replicates overall_variety(const DirectionVariety& variety,
                                                  const BodySignals& body);

/// Whether a measure comes from the optical flow where there is a video, and else from the joints.
[[nodiscard]] bool uses_limb_ends(std::string_view measure);

}  // namespace kinfant::kinematics
