#include "formats/poses/detections.h"

#include <cmath>
#include <ranges>

#include "core/error.h"
#include "core/interrupt.h"
#include "core/limits.h"

namespace kinfant::formats {
namespace {

/// Far outside any picture, in any unit, and small enough that arithmetic on it cannot overflow.
constexpr double kMaxCoordinate = 1e9;

/// In space, only the origin or -1,-1,-1 is a mark.
bool is_missing(const Keypoint& point, double z) {
  return !point.present() || point.confidence < 0 ||
         (marks_missing(point.position()) && (std::isnan(z) || z == 0 || z == point.x));
}

}  // namespace

bool marks_missing(Point position) {
  return position.x == position.y && (position.x == 0 || position.x == -1);
}

void require_pose_limits(std::int64_t pose_count, std::int64_t point_count,
                         std::string_view where) {
  if (point_count > kMaxPointsPerPose) {
    throw input_error("{}: a pose has {} points, and the limit is {}.", where, point_count,
                      kMaxPointsPerPose);
  }
  if (point_count > 0 && pose_count > kMaxKeypoints / point_count) {
    throw input_error(
        "{}: {} poses of {} points are past the limit of {} points in all. Split the recording.",
        where, pose_count, point_count, kMaxKeypoints);
  }
}

void Detections::set_point_names(std::vector<std::string> names) {
  require_pose_limits(0, std::ssize(names), name_);
  point_names_ = std::move(names);
}

void Detections::number_points_once(std::span<const Keypoint> pose) {
  if (point_names_.empty() && !pose.empty()) {
    require_pose_limits(1, std::ssize(pose), name_);
    for (std::size_t i = 0; i < pose.size(); ++i) {
      point_names_.push_back(fmt::format("point_{}", i));
    }
    has_no_names_ = true;
  }
}

int Detections::add_frame(double number) {
  throw_if_interrupted();
  if (!(number >= 0 && number <= kMaxFrameNumber) || number != std::floor(number)) {
    throw input_error("{}: a frame is numbered {}. Frame numbers are whole numbers from 0 to {}.",
                      name_, number, kMaxFrameNumber);
  }
  const int frame = static_cast<int>(number);
  first_frame_ = std::min(first_frame_, frame);
  last_frame_ = std::max(last_frame_, frame);
  if (frame_count() > kMaxFrames) {
    throw input_error("{}: frames {} to {} are more than the limit of {}. Split the recording.",
                      name_, first_frame_, last_frame_, kMaxFrames);
  }
  return frame;
}

void Detections::add_time(int frame, double time_s, std::string_view where) {
  if (!std::isfinite(time_s)) {
    throw input_error("{}: the row has no time. Give every row its time.", where);
  }
  if (!times_.empty() && (frame <= times_.back().frame || time_s <= times_.back().time_s)) {
    throw input_error(
        "{}: frame {} at {} s does not come after frame {} at {} s. Sort the rows by time, remove "
        "repeated frames, and keep enough decimals to tell the times apart.",
        where, frame, time_s, times_.back().frame, times_.back().time_s);
  }
  times_.push_back({frame, time_s});
}

void Detections::require_plausible(Place place, int frame) const {
  if (std::abs(place.x) > kMaxCoordinate || std::abs(place.y) > kMaxCoordinate ||
      std::abs(place.z) > kMaxCoordinate) {
    throw input_error("{}: frame {} has a point at ({}, {}{}), which is in no picture.", name_,
                      frame, place.x, place.y,
                      std::isnan(place.z) ? "" : fmt::format(", {}", place.z));
  }
}

void Detections::add_pose(int frame, std::string_view person, std::span<const Keypoint> pose,
                          std::span<const double> depths) {
  if (!pose.empty() && pose.size() != point_names_.size()) {
    throw input_error("{}: a pose in frame {} has {} points, where the others have {}.", name_,
                      frame, pose.size(), point_names_.size());
  }
  const auto z_of = [&](std::size_t i) {
    return i < depths.size() && std::isfinite(depths[i]) ? depths[i] : kMissing;
  };
  const auto missing = [&](std::size_t i) { return is_missing(pose[i], z_of(i)); };
  if (std::ranges::all_of(std::views::iota(std::size_t{0}, pose.size()), missing)) {
    return;
  }
  require_pose_limits(std::ssize(entries_) + 1, std::ssize(pose), name_);
  const bool with_depth = has_depth() || !depths.empty();
  depths_.resize(with_depth ? keypoints_.size() : 0, kMissing);
  for (std::size_t i = 0; i < pose.size(); ++i) {
    keypoints_.push_back(missing(i) ? Keypoint() : pose[i]);
    const double z = missing(i) ? kMissing : z_of(i);
    require_plausible({keypoints_.back().x, keypoints_.back().y, z}, frame);
    if (with_depth) {
      depths_.push_back(z);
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

void Detections::drop_points(const std::function<bool(const Keypoint&, double)>& test) {
  const std::size_t size = point_names_.size();
  std::size_t kept = 0;
  for (std::size_t entry = 0; entry < entries_.size(); ++entry) {
    bool any = false;
    for (std::size_t from = entry * size, to = kept * size; from < (entry + 1) * size;
         ++from, ++to) {
      const double z = has_depth() ? depths_[from] : kMissing;
      const bool stays = keypoints_[from].present() && !test(keypoints_[from], z);
      keypoints_[to] = stays ? keypoints_[from] : Keypoint();
      if (has_depth()) {
        depths_[to] = stays ? z : kMissing;
      }
      any = any || stays;
    }
    entries_[kept] = entries_[entry];
    kept += any ? 1 : 0;
  }
  entries_.resize(kept);
  keypoints_.resize(kept * size);
  depths_.resize(has_depth() ? kept * size : 0);
}

void Detections::drop_depth() {
  if (has_depth()) {
    depths_ = {};
    drop_points(is_missing);
  }
}

void Detections::move_points(const std::function<Place(Place)>& move) {
  for (std::size_t i = 0; i < depths_.size(); ++i) {
    const Place place = move({keypoints_[i].x, keypoints_[i].y, depths_[i]});
    require_plausible(place, entries_[i / point_names_.size()].frame);
    keypoints_[i].x = place.x;
    keypoints_[i].y = place.y;
    depths_[i] = place.z;
  }
}

double Detections::depth_range() const {
  double low = kMissing;
  double high = kMissing;
  for (const double z : depths_) {
    low = std::fmin(low, z);
    high = std::fmax(high, z);
  }
  return high - low;
}

bool Detections::holds_fractions() const {
  const auto near_picture = [this](double value) {
    return !(value < -fraction_margin || value > 1 + fraction_margin);
  };
  return !keypoints_.empty() && std::ranges::all_of(keypoints_, [&](const Keypoint& point) {
    return near_picture(point.x) && near_picture(point.y);
  });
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
    throw input_error("{}: the tracker's revision is {}, and must be a whole number from 1.", where,
                      revision);
  }
  if (tracker_revision != 0 && tracker_revision != revision) {
    throw input_error(
        "{}: these poses are of the tracker's revision {}, and those before them of revision {}. "
        "Track the whole recording with one Kinfant.",
        where, revision, tracker_revision);
  }
  tracker_revision = static_cast<int>(revision);
}

}  // namespace kinfant::formats
