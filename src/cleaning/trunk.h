#pragma once

#include <optional>
#include <vector>

#include "kinfant/pose_track.h"
#include "numeric/similarity.h"

namespace kinfant::cleaning {

/// The trunk in one frame, in pixels. What cannot be told is missing.
struct Trunk {
  Point centre;
  Point axis;       // From mid-hip to mid-shoulder, or along one side if a joint is missing.
  Point shoulders;  // From right to left.
  Point hips;

  [[nodiscard]] bool whole() const { return shoulders.present() && hips.present(); }
  [[nodiscard]] double length() const { return norm(axis); }

  /// The part of a displacement that points to a supine infant's left, in trunk lengths.
  [[nodiscard]] double leftward(Point a) const { return cross(axis, a) / dot(axis, axis); }
  [[nodiscard]] double headward(Point a) const { return dot(axis, a) / dot(axis, axis); }
};

[[nodiscard]] Trunk trunk_in(const PoseTrack& track, int frame);

/// Per frame, the median trunk length of the two seconds around it, which follows a zoom.
[[nodiscard]] std::vector<double> local_trunk_lengths(const PoseTrack& track);

/// The map from the picture to the infant's own frame, in one frame.
struct BodyFit {
  numeric::Similarity to_body;
  double misfit = 0;  // How far the worst trunk joint is from its usual place, in trunk lengths.
};

/// Fits the trunk's median shape to each frame. Empty for frames with fewer than three of the
/// trunk's joints, and for all if no frame has the four. Six body parts go to `fit_segment_frames`.
[[nodiscard]] std::vector<std::optional<BodyFit>> fit_body_frames(const PoseTrack& track);

/// The skeleton's point `index` in the infant's own frame.
[[nodiscard]] std::vector<Point> body_path(const PoseTrack& track, int index,
                                           std::span<const std::optional<BodyFit>> fits);

}  // namespace kinfant::cleaning
