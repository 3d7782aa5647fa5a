#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/pose_track.h"

namespace kinfant {

inline constexpr int kMaxPointsPerPose = 1000;
inline constexpr int kMaxPeoplePerFrame = 100;
inline constexpr int kMaxFrameNumber = 100'000'000;
/// Poses times points. At 24 bytes each, two copies of them fit in 1 GB.
inline constexpr std::int64_t kMaxKeypoints = 20'000'000;

inline constexpr double kMillimetresPerMetre = 1000;

/// The `person` of every pose in a format that can hold only one subject.
inline constexpr std::string_view kOnlyPerson = "(only)";

/// Throws InputError if so many poses of so many points are past the limits.
void require_pose_limits(std::int64_t pose_count, std::int64_t point_count, std::string_view where);

/// All that a file says, in its own names, units and frame numbers: what every format's reader
/// makes. Each method throws InputError, naming the file, at a limit or an impossible value.
class Detections {
 public:
  /// One person in one frame.
  struct Entry {
    int frame = 0;
    int person = kAnonymous;  // Indexes `people`.
  };
  struct FrameTime {
    int frame = 0;
    double time_s = 0;
  };
  static constexpr int kAnonymous = -1;
  static constexpr double kUsualFractionMargin = 9;

  /// `name` stands for the file in messages.
  explicit Detections(std::string name) : name_(std::move(name)) {}

  /// To be called before `add_pose`.
  void set_point_names(std::vector<std::string> names);

  /// The same for a file that only numbers its points, going by its first pose.
  void name_points_once(std::span<const Keypoint> pose, std::vector<std::string> (*names)(int));

  /// Makes the recording reach to a frame, even if nobody is in it, and returns its number.
  int add_frame(double number);

  /// For frames in rising order.
  void add_time(int frame, double time_s, std::string_view where);

  /// Takes 0,0,0, -1,-1 and a negative confidence as missing, and drops a pose with no points.
  /// `person` is the file's track name or id, or empty.
  void add_pose(int frame, std::string_view person, std::span<const Keypoint> pose);

  /// Replaces every position by `scale * (position + shift)`, axis by axis.
  void transform(Point shift, Point scale);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::vector<std::string>& point_names() const { return point_names_; }
  [[nodiscard]] const std::vector<std::string>& people() const { return people_; }
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  [[nodiscard]] const std::vector<FrameTime>& times() const { return times_; }
  [[nodiscard]] const std::vector<Keypoint>& keypoints() const { return keypoints_; }
  [[nodiscard]] std::span<const Keypoint> pose(int entry) const {
    return std::span(keypoints_).subspan(entry * point_names_.size(), point_names_.size());
  }
  [[nodiscard]] int first_frame() const { return first_frame_; }
  [[nodiscard]] int frame_count() const { return std::max(0, last_frame_ - first_frame_ + 1); }

  /// The lowest and the highest of all x and y; NaN if there are none.
  [[nodiscard]] std::pair<double, double> coordinate_range() const;

  /// Takes note of a row's or a frame's revision. Throws InputError unless it is a whole number
  /// from 1 and that of all the others.
  void add_tracker_revision(double revision, std::string_view where);

  /// What the file gives as the poses' origin, if anything.
  std::string source;
  int tracker_revision = 0;  // 0 unless the file names one.
  /// Positions are 3D estimates about the body's centre, as the camera sees them, in millimetres.
  bool from_3d = false;
  /// Coordinates are taken for fractions of the picture if none lies further than this outside 0
  /// to 1. Trackers guess at joints well outside the picture, and nobody is only 10 pixels tall.
  double fraction_margin = kUsualFractionMargin;

 private:
  std::string name_;
  std::vector<std::string> point_names_;
  std::vector<std::string> people_;
  std::map<std::string, int, std::less<>> person_indices_;
  std::vector<Entry> entries_;
  std::vector<FrameTime> times_;
  std::vector<Keypoint> keypoints_;
  int first_frame_ = kMaxFrameNumber;
  int last_frame_ = -1;
};

}  // namespace kinfant
