#include "tracking/flow/motion_meter.h"

#include <opencv2/imgproc.hpp>

#include "tracking/flow/camera_motion.h"
#include "video/relight.h"

namespace kinfant::tracking {
namespace {

constexpr double kActiveDifference = 0.05 * 255;
constexpr double kLeastShareOfAge = 0.6;

/// 1 where the pixels differ. The reference may be older or newer than the interval, and the
/// difference is scaled to match.
cv::Mat active_pixels(const cv::Mat& reference, const cv::Mat& gray, double age_s) {
  cv::Mat active;
  cv::absdiff(reference, gray, active);
  cv::threshold(active, active, kActiveDifference * age_s / kMotionAgeS, 1, cv::THRESH_BINARY);
  cv::medianBlur(active, active, 3);
  return active;
}

}  // namespace

MotionSample MotionMeter::measure(const WindowFrame& frame, double time_s) {
  if (!frame.previous_gray.empty() && !earlier_.empty()) {
    earlier_ = {{earlier_.back().time_s, frame.previous_gray}};
  }
  const auto off_s = [&](int i) { return std::abs(time_s - kMotionAgeS - earlier_[i].time_s); };
  while (earlier_.size() > 1 && off_s(1) < off_s(0)) {
    earlier_.pop_front();
  }
  earlier_.push_back({time_s, frame.gray});
  const Earlier& reference = earlier_.front();
  const double age_s = time_s - reference.time_s;
  if (age_s < kLeastShareOfAge * kMotionAgeS) {
    return {};
  }

  const auto relit = [&](const cv::Mat& gray) {
    return video::relight(gray, frame.gray, frame.view.to_picture);
  };
  const video::Relit before = relit(reference.gray);
  if (before.overall_change > kActiveDifference) {
    return {};  // Highlights and shadows clip, and cannot be undone.
  }
  cv::Mat active = active_pixels(before.gray, frame.gray, age_s);
  if (cv::hasNonZero(active)) {
    if (const std::optional<numeric::Similarity> camera = camera_motion(before.gray, frame.gray)) {
      ++unsteady_frames_;
      const cv::Mat moved = moved_by(*camera, reference.gray, frame.gray);
      active = active_pixels(relit(moved).gray, frame.gray, age_s);
    }
  }
  const cv::Moments moments = cv::moments(active);
  return {.quantity = moments.m00 / active.total(),
          .centroid = to_picture(frame.view, Point{moments.m10, moments.m01} / moments.m00)};
}

}  // namespace kinfant::tracking
