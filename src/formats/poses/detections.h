#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kinfant/pose_track.h"

namespace kinfant::formats {

inline constexpr int kMaxPointsPerPose = 1000;
inline constexpr int kMaxPeoplePerFrame = 100;
inline constexpr int kMaxFrameNumber = 100'000'000;
/// Poses times points. At 24 bytes each, two copies of them fit in 1 GB.
inline constexpr std::int64_t kMaxKeypoints = 20'000'000;

/// The `person` of every pose in a format that can hold only one subject.
inline constexpr std::string_view kOnlyPerson = "(only)";

/// Throws InputError if so many poses of so many points are past the limits.
void require_pose_limits(std::int64_t pose_count, std::int64_t point_count, std::string_view where);

/// Whether it is 0,0 or -1,-1, which trackers write for a point that they did not find.
[[nodiscard]] bool marks_missing(Point position);

/// A position or a direction in space.
struct Place {
  double x = 0;
  double y = 0;
  double z = 0;
};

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

  /// To be called before `add_pose`, and after it only with as many names.
  void set_point_names(std::vector<std::string> names);

  /// The same for a file that has no names, going by its first pose: "point_0", "point_1" and so
  /// on.
  void number_points_once(std::span<const Keypoint> pose);

  /// Makes the recording reach to a frame, even if nobody is in it, and returns its number.
  int add_frame(double number);

  /// For frames in rising order.
  void add_time(int frame, double time_s, std::string_view where);

  /// Takes 0,0, -1,-1 and a negative confidence as missing, and drops a pose with no points.
  /// `person` is the file's track name or id, or empty. `depths` is empty, or each point's z.
  void add_pose(int frame, std::string_view person, std::span<const Keypoint> pose,
                std::span<const double> depths = {});

  /// Makes missing each point that passes `test` with its z, and drops the poses with no points.
  void drop_points(const std::function<bool(const Keypoint&, double)>& test);

  /// Leaves x and y, as if they had come without z.
  void drop_depth();

  /// Replaces every place, in a file with depth.
  void move_points(const std::function<Place(Place)>& move);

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
  [[nodiscard]] bool has_no_names() const { return has_no_names_; }
  [[nodiscard]] bool has_depth() const { return !depths_.empty(); }
  [[nodiscard]] double z(int entry, int point) const {
    return has_depth() ? depths_[entry * point_names_.size() + point] : kMissing;
  }
  [[nodiscard]] int first_frame() const { return first_frame_; }
  [[nodiscard]] int frame_count() const { return std::max(0, last_frame_ - first_frame_ + 1); }

  /// The lowest and the highest of all x and y; NaN if there are none.
  [[nodiscard]] std::pair<double, double> coordinate_range() const;

  /// The highest z less the lowest; NaN if there is none.
  [[nodiscard]] double depth_range() const;

  /// Whether x and y lie within `fraction_margin` of 0 to 1.
  [[nodiscard]] bool holds_fractions() const;

  /// Takes note of a row's or a frame's revision. Throws InputError unless it is a whole number
  /// from 1 and that of all the others.
  void add_tracker_revision(double revision, std::string_view where);

  /// What the file gives as the poses' origin, if anything.
  std::string source;
  std::string tracker;         // Of a simulated video, whose `source` says only that.
  int tracker_revision = 0;    // 0 unless the file names one.
  bool mirrored = false;       // Whether the file says that `mirror` made it.
  std::string findings_cell;   // As `findings_to_cell` wrote it.
  int edited_frame_count = 0;  // Of those that are not as Kinfant's tracker wrote them.

  /// The name of the tool's own skeleton, where that is not the usual one for so many points.
  std::string_view usual_skeleton;
  /// The file has times that are not the video's, and which were not added.
  bool has_computer_times = false;
  /// The format says that x, y and z are places in space, so the numbers need not show it.
  bool is_in_space = false;
  /// x, y and z are a camera's: to the right, down and away from it.
  bool z_points_from_camera = false;
  /// Coordinates are taken for fractions of the picture if none lies further than this outside 0
  /// to 1. Trackers guess at joints well outside the picture, and nobody is only 10 pixels tall.
  double fraction_margin = kUsualFractionMargin;

 private:
  void require_plausible(Place place, int frame) const;

  std::string name_;
  std::vector<std::string> point_names_;
  std::vector<std::string> people_;
  std::map<std::string, int, std::less<>> person_indices_;
  std::vector<Entry> entries_;
  std::vector<FrameTime> times_;
  std::vector<Keypoint> keypoints_;
  std::vector<double> depths_;  // Empty, or one for each keypoint.
  bool has_no_names_ = false;
  int first_frame_ = kMaxFrameNumber;
  int last_frame_ = -1;
};

}  // namespace kinfant::formats
