#include "formats/poses/detections.h"

#include <cmath>

#include "core/error.h"
#include "core/interrupt.h"
#include "core/limits.h"

namespace kinfant {
namespace {

/// Far outside any picture, in any unit, and small enough that arithmetic on it cannot overflow.
constexpr double kMaxCoordinate = 1e9;

bool marks_missing(const Keypoint& point) {
  const bool zeros = point.x == 0 && point.y == 0 && !(point.confidence > 0);
  return !point.present() || zeros || (point.x == -1 && point.y == -1) || point.confidence < 0;
}

}  // namespace

void require_pose_limits(std::int64_t pose_count, std::int64_t point_count,
                         std::string_view where) {
  if (point_count > kMaxPointsPerPose) {
    throw InputError("{}: a pose has {} points, and the limit is {}.", where, point_count,
                     kMaxPointsPerPose);
  }
  if (point_count > 0 && pose_count > kMaxKeypoints / point_count) {
    throw InputError(
        "{}: {} poses of {} points are past the limit of {} points in all. Split the recording.",
        where, pose_count, point_count, kMaxKeypoints);
  }
}

void Detections::set_point_names(std::vector<std::string> names) {
  require_pose_limits(0, std::ssize(names), name_);
  point_names_ = std::move(names);
}

void Detections::name_points_once(std::span<const Keypoint> pose,
                                  std::vector<std::string> (*names)(int)) {
  if (point_names_.empty() && !pose.empty()) {
    require_pose_limits(1, std::ssize(pose), name_);
    point_names_ = names(static_cast<int>(pose.size()));
  }
}

int Detections::add_frame(double number) {
  throw_if_interrupted();
  if (!(number >= 0 && number <= kMaxFrameNumber) || number != std::floor(number)) {
    throw InputError("{}: a frame is numbered {}. Frame numbers are whole numbers from 0 to {}.",
                     name_, number, kMaxFrameNumber);
  }
  const int frame = static_cast<int>(number);
  first_frame_ = std::min(first_frame_, frame);
  last_frame_ = std::max(last_frame_, frame);
  if (frame_count() > kMaxFrames) {
    throw InputError("{}: frames {} to {} are more than the limit of {}. Split the recording.",
                     name_, first_frame_, last_frame_, kMaxFrames);
  }
  return frame;
}

void Detections::add_time(int frame, double time_s, std::string_view where) {
  if (!std::isfinite(time_s)) {
    throw InputError("{}: the row has no time. Give every row its time.", where);
  }
  if (!times_.empty() && (frame <= times_.back().frame || time_s <= times_.back().time_s)) {
    throw InputError(
        "{}: frame {} at {} s does not come after frame {} at {} s. Sort the rows by time, remove "
        "repeated frames, and keep enough decimals to tell the times apart.",
        where, frame, time_s, times_.back().frame, times_.back().time_s);
  }
  times_.push_back({frame, time_s});
}

void Detections::add_pose(int frame, std::string_view person, std::span<const Keypoint> pose) {
  if (!pose.empty() && pose.size() != point_names_.size()) {
    throw InputError("{}: a pose in frame {} has {} points, where the others have {}.", name_,
                     frame, pose.size(), point_names_.size());
  }
  if (std::ranges::all_of(pose, marks_missing)) {
    return;
  }
  require_pose_limits(std::ssize(entries_) + 1, std::ssize(pose), name_);
  for (const Keypoint& point : pose) {
    keypoints_.push_back(marks_missing(point) ? Keypoint() : point);
    if (std::abs(keypoints_.back().x) > kMaxCoordinate ||
        std::abs(keypoints_.back().y) > kMaxCoordinate) {
      throw InputError("{}: frame {} has a point at ({}, {}), which is in no picture.", name_,
                       frame, point.x, point.y);
    }
  }
  int index = kAnonymous;
  if (!person.empty()) {
    const auto [place, is_new] = person_indices_.emplace(person, people_.size());
    if (is_new) {
      people_.emplace_back(person);
    }
    index = place->second;
  }
  entries_.push_back({frame, index});
}

std::pair<double, double> Detections::coordinate_range() const {
  double low = kMissing;
  double high = kMissing;
  for (const Keypoint& point : keypoints_) {
    if (point.present()) {
      low = std::min({point.x, point.y, low});
      high = std::max({point.x, point.y, high});
    }
  }
  return {low, high};
}

void Detections::transform(Point shift, Point scale) {
  for (Keypoint& point : keypoints_) {
    point.x = scale.x * (point.x + shift.x);
    point.y = scale.y * (point.y + shift.y);
  }
}

void Detections::add_tracker_revision(double revision, std::string_view where) {
  constexpr int kHighest = 1'000'000;
  if (!(revision >= 1 && revision <= kHighest && revision == std::floor(revision))) {
    throw InputError("{}: the tracker's revision is {}, and must be a whole number from 1.", where,
                     revision);
  }
  if (tracker_revision != 0 && tracker_revision != revision) {
    throw InputError(
        "{}: these poses are of the tracker's revision {}, and those before them of revision {}. "
        "Track the whole recording with one Kinfant.",
        where, revision, tracker_revision);
  }
  tracker_revision = static_cast<int>(revision);
}

}  // namespace kinfant
