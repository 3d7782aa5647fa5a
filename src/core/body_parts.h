#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/pose_track.h"

// The six body parts of CIMA (Ihlen et al. 2020), which the flow tracker follows in place of
// joints.

namespace kinfant {

inline constexpr std::array<std::string_view, 6> kBodyParts = {
    "head", "trunk", kLimbs[0].name, kLimbs[1].name, kLimbs[2].name, kLimbs[3].name};
inline constexpr int kPartCount = kBodyParts.size();
inline constexpr int kHeadPart = 0;
inline constexpr int kTrunkPart = 1;
inline constexpr int kFirstLimbPart = 2;

/// The usual distance between the centres of the head and the trunk, in trunk lengths. It is the
/// scale of a track that has no shoulders and hips to measure.
inline constexpr double kHeadToTrunk = 0.88;

inline constexpr std::array kHeadJoints = {Joint::kNose,    Joint::kLeftEye,  Joint::kRightEye,
                                           Joint::kLeftEar, Joint::kRightEar, Joint::kHead};

/// The centre of each of `kBodyParts`.
using PartPoints = std::array<Point, kPartCount>;

/// Where the parts are in one frame of a video. The head and the trunk are present.
struct PartMark {
  std::optional<int> frame;  // If empty, it is the frame nearest to `time_s`.
  double time_s = kMissing;
  PartPoints parts;
};

/// The six parts, in the order of `kBodyParts`.
[[nodiscard]] Skeleton parts_skeleton();

/// Whether it has the six parts, and not the twelve limb joints.
[[nodiscard]] bool has_parts_only(const Skeleton& skeleton);

/// The parts themselves if the track has only those. Else the head is the mean of those of
/// `kHeadJoints` that are present, the trunk that of the shoulders and hips, and a limb that of its
/// three joints with the middle one counted twice.
[[nodiscard]] PartPoints part_centres(const PoseTrack& track, int frame);

/// The name as in a sentence, such as "left arm".
[[nodiscard]] std::string part_in_words(int part);

}  // namespace kinfant
