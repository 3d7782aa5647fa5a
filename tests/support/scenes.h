#pragma once

// For tests that track what they paint. They link the tracking and the simulation library.

#include <functional>
#include <limits>
#include <optional>
#include <vector>

#include "kinfant/finding.h"
#include "kinfant/pose_track.h"
#include "numeric/statistics.h"
#include "simulation/bedding.h"
#include "simulation/film.h"
#include "tracking/track_frames.h"

namespace kinfant {

/// Draws what lies on the bedding at a time.
using Painter = std::function<void(cv::Mat& rgb, double time_s)>;

inline constexpr Stretch kWholeScene{0, std::numeric_limits<double>::infinity()};

/// The frames of a still camera with sensor noise.
inline tracking::VideoSource filmed(Painter painter, cv::Size size, double rate_hz,
                                    double duration_s) {
  const video::FrameSource from_start =
      [paint = std::move(painter), bedding = simulation::draw_bedding(5, size), rate_hz, duration_s,
       frame = 0]() mutable -> std::optional<video::VideoFrame> {
    const double time_s = frame / rate_hz;
    if (time_s >= duration_s) {
      return std::nullopt;
    }
    cv::Mat rgb = bedding.clone();
    paint(rgb, time_s);
    simulation::add_sensor_noise(rgb, frame++);
    return video::VideoFrame{video::Picture::from_rgb(rgb), time_s};
  };
  return [from_start] { return video::FrameSource(from_start); };
}

/// How often these joints are present in a stretch.
inline int count_seen(const PoseTrack& found, const std::vector<Joint>& joints,
                      Stretch stretch = kWholeScene) {
  int count = 0;
  for (int frame = 0; frame < found.frame_count(); ++frame) {
    for (const Joint joint : joints) {
      count += stretch.contains(found.time_s(frame)) && found.at(frame, joint).present();
    }
  }
  return count;
}

/// The share of the limb joints in a stretch that lie within `limit_px` of the truth.
inline double share_near(const PoseTrack& found, const PoseTrack& truth, double limit_px,
                         Stretch stretch) {
  std::vector<double> hits;
  for (int frame = 0; frame < found.frame_count(); ++frame) {
    for (const Joint joint : kLimbJoints) {
      const double error_px = distance(found.position(frame, joint), truth.position(frame, joint));
      hits.push_back(stretch.contains(found.time_s(frame)) ? error_px < limit_px : kMissing);
    }
  }
  return numeric::mean(hits);
}

}  // namespace kinfant
