#pragma once

#include <span>
#include <string>
#include <vector>

#include "kinfant/point.h"
#include "kinfant/skeleton.h"

namespace kinfant {

/// One joint in one frame. A default Keypoint is missing.
struct Keypoint {
  double x = kMissing;
  double y = kMissing;
  double confidence = kMissing;  // As the tracker gave it: may exceed 1. NaN if it gave none.

  [[nodiscard]] Point position() const { return {x, y}; }
  [[nodiscard]] bool present() const { return position().present(); }
};

[[nodiscard]] constexpr Keypoint keypoint_at(Point position, double confidence) {
  return {.x = position.x, .y = position.y, .confidence = confidence};
}

/// The `source` of a simulated infant's poses.
inline constexpr std::string_view kSimulatedSource = "simulated";

/// One infant's joints over time, in pixels with y pointing down. Every joint starts missing.
///
/// Frames and joints are not checked against their bounds, as in std::vector's `[]`.
class KINFANT_API PoseTrack {
 public:
  /// Throws std::invalid_argument unless the times are finite and strictly increasing.
  PoseTrack(Skeleton skeleton, std::vector<double> times_s);

  /// `frame_count` evenly spaced frames, the first at time 0.
  [[nodiscard]] static PoseTrack at_rate(Skeleton skeleton, int frame_count, double rate_hz);

  [[nodiscard]] const Skeleton& skeleton() const { return skeleton_; }
  [[nodiscard]] int frame_count() const { return static_cast<int>(times_s_.size()); }
  [[nodiscard]] const std::vector<double>& times_s() const { return times_s_; }
  [[nodiscard]] double time_s(int frame) const { return times_s_[frame]; }

  /// The median time between frames, measured on each call; 0 with fewer than two frames.
  [[nodiscard]] double median_step_s() const;

  /// From the first frame to the end of the last, which is taken to last one median step.
  [[nodiscard]] double duration_s() const;

  [[nodiscard]] std::span<Keypoint> pose(int frame) {
    return std::span(keypoints_).subspan(offset(frame), skeleton_.size());
  }
  [[nodiscard]] std::span<const Keypoint> pose(int frame) const {
    return std::span(keypoints_).subspan(offset(frame), skeleton_.size());
  }
  [[nodiscard]] Keypoint& at(int frame, int index) { return pose(frame)[index]; }
  [[nodiscard]] const Keypoint& at(int frame, int index) const { return pose(frame)[index]; }
  [[nodiscard]] Keypoint& at(int frame, Joint joint) { return at(frame, skeleton_.index(joint)); }
  [[nodiscard]] const Keypoint& at(int frame, Joint joint) const {
    return at(frame, skeleton_.index(joint));
  }

  /// Missing if the joint is missing in this frame or absent from the skeleton.
  [[nodiscard]] Point position(int frame, Joint joint) const {
    return skeleton_.has(joint) ? at(frame, joint).position() : Point{};
  }

  /// Halfway from a joint to its opposite, such as the mid-hip. Missing if either is.
  [[nodiscard]] Point middle(int frame, Joint either) const {
    return midpoint(position(frame, either), position(frame, opposite(either)));
  }

  /// The tracker that made the poses, `kSimulatedSource`, or empty if unknown.
  [[nodiscard]] const std::string& source() const { return source_; }
  void set_source(std::string source) { source_ = std::move(source); }

 private:
  [[nodiscard]] std::size_t offset(int frame) const {
    return static_cast<std::size_t>(frame) * skeleton_.size();
  }

  Skeleton skeleton_;
  std::vector<double> times_s_;
  std::vector<Keypoint> keypoints_;
  std::string source_;
};

}  // namespace kinfant
