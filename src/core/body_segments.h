#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "kinfant/pose_track.h"

// The six body segments of CIMA (Ihlen et al. 2020), which the flow tracker follows in place of
// joints.

namespace kinfant {

inline constexpr std::array<std::string_view, 6> kBodySegments = {
    "head", "trunk", kLimbs[0].name, kLimbs[1].name, kLimbs[2].name, kLimbs[3].name};
inline constexpr int kSegmentCount = kBodySegments.size();
inline constexpr int kHeadSegment = 0;
inline constexpr int kTrunkSegment = 1;
inline constexpr int kFirstLimbSegment = 2;

/// The usual distance between the centres of the head and the trunk, in trunk lengths. It is the
/// scale of a track that has no shoulders and hips to measure.
inline constexpr double kHeadToTrunk = 0.88;

inline constexpr std::array kHeadJoints = {Joint::kNose,    Joint::kLeftEye,  Joint::kRightEye,
                                           Joint::kLeftEar, Joint::kRightEar, Joint::kHead};

/// The centre of each of `kBodySegments`.
using SegmentPoints = std::array<Point, kSegmentCount>;

/// Where the segments are in one frame of a video. The head and the trunk are present.
struct SeedPoints {
  std::optional<int> frame;  // If empty, it is the frame nearest to `time_s`.
  double time_s = kMissing;
  SegmentPoints segments;
};

/// The six segments, in the order of `kBodySegments`.
[[nodiscard]] Skeleton segments_skeleton();

/// Whether it has the six segments, and not the twelve limb joints.
[[nodiscard]] bool has_segments_only(const Skeleton& skeleton);

/// The segments themselves if the track has only those. Else the head is the mean of those of
/// `kHeadJoints` that are present, the trunk that of the shoulders and hips, and a limb that of its
/// three joints with the middle one counted twice.
[[nodiscard]] SegmentPoints segment_centres(const PoseTrack& track, int frame);

/// The name as in a sentence, such as "left arm".
[[nodiscard]] std::string segment_in_words(int segment);

}  // namespace kinfant
