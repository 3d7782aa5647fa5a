#include "tracking/flow/motion_meter.h"

#include <opencv2/imgproc.hpp>

#include "tracking/flow/camera_motion.h"

namespace kinfant {
namespace {

constexpr double kIntervalS = 1.0 / 30;
constexpr double kActiveDifference = 0.05 * 255;

/// 1 where the pixels differ. The reference may be older or newer than the interval, and the
/// difference is scaled to match.
cv::Mat active_pixels(const cv::Mat& reference, const cv::Mat& gray, double age_s) {
  cv::Mat active;
  cv::absdiff(reference, gray, active);
  cv::threshold(active, active, kActiveDifference * age_s / kIntervalS, 1, cv::THRESH_BINARY);
  cv::medianBlur(active, active, 3);
  return active;
}

}  // namespace

MotionSample MotionMeter::measure(const WindowFrame& frame, double time_s) {
  if (!frame.previous_gray.empty() && !earlier_.empty()) {
    earlier_ = {{earlier_.back().time_s, frame.previous_gray}};
  }
  const double wanted_s = time_s - kMinMotionAgeS;
  while (earlier_.size() > 1 && earlier_[1].time_s <= wanted_s) {
    earlier_.pop_front();
  }
  earlier_.push_back({time_s, frame.gray});
  const Earlier& reference = earlier_.front();
  if (reference.time_s > wanted_s) {
    return {};
  }

  const double age_s = time_s - reference.time_s;
  cv::Mat active = active_pixels(reference.gray, frame.gray, age_s);
  if (cv::hasNonZero(active)) {
    if (const std::optional<Similarity> camera = camera_motion(reference.gray, frame.gray)) {
      ++unsteady_frames_;
      active = active_pixels(moved_by(*camera, reference.gray, frame.gray), frame.gray, age_s);
    }
  }
  const cv::Moments moments = cv::moments(active);
  return {.quantity = moments.m00 / active.total(),
          .centroid = to_picture(frame.view, Point{moments.m10, moments.m01} / moments.m00)};
}

}  // namespace kinfant
