// MediaPipe writes no file itself. These are the tables that scripts make of its 33 landmarks.

#include <algorithm>
#include <cmath>

#include "formats/poses/numbered_skeletons.h"
#include "formats/poses/point_columns.h"
#include "formats/poses/pose_format.h"
#include "formats/poses/row_frames.h"

namespace kinfant {
namespace {

constexpr int kLandmarkCount = 33;

/// From "X_NOSE", "nose_x", "landmark_0_x" or "x0".
PointColumns landmark_columns(std::vector<std::string> header) {
  for (std::string& title : header) {
    if (title.size() > 1 && title.find_first_not_of("0123456789", 1) == std::string::npos) {
      title.insert(1, column_key(title).starts_with('v') ? "is_" : "_");
    }
  }
  PointColumns columns = PointColumns::from_header(header);
  return columns.empty() ? PointColumns::from_header(header, true) : columns;
}

/// In lower case. Landmarks that are only numbered, from 0 or from 1, get MediaPipe's names.
std::vector<std::string> landmark_names(const PointColumns& columns) {
  std::vector<std::string> names = columns.names();
  std::map<double, int> by_number;
  for (int i = 0; i < std::ssize(names); ++i) {
    names[i] = column_key(names[i]);
    if (const std::optional<double> number = split_number(names[i]).number) {
      by_number[*number] = i;
    }
  }
  if (std::ssize(by_number) == kLandmarkCount) {
    auto place = by_number.begin();
    for (const std::string& name : mediapipe_names()) {
      names[(place++)->second] = name;
    }
  }
  return names;
}

bool recognises(const PoseInput& input) {
  const std::vector<std::string>& header = input.table->header();
  const auto count = std::ssize(landmark_columns(header).names());
  const auto any_title = [&](std::string_view word) {
    return std::ranges::any_of(header, [&](const std::string& title) {
      return column_key(title).find(word) != std::string::npos;
    });
  };
  return count > 0 && !any_title("_confidence") &&
         (count == kLandmarkCount || any_title("visibility"));
}

/// A column of times, its unit, and its usual step from row to row in that unit.
struct Clock {
  int column = 0;
  double ticks_per_s = 1;
  double step = 1;
};

std::optional<Clock> find_clock(TableReader table) {
  const std::optional<int> column =
      first_column(table, {"time_s", "time_ms", "timestamp_ms", "time", "timestamp"});
  if (!column) {
    return std::nullopt;
  }
  constexpr int kEnoughSteps = 1000;
  std::vector<double> steps;
  for (double before = kMissing; std::ssize(steps) < kEnoughSteps && table.next_row();) {
    const double now = table.number(*column);
    if (now > before) {
      steps.push_back(now - before);
    }
    before = now;
  }
  std::ranges::sort(steps);
  const double step = steps.empty() ? 1 : steps[(steps.size() - 1) / 2];
  // Where the name gives no unit, the step does: no video has under one frame a second.
  const std::string key = column_key(table.header()[*column]);
  const bool milliseconds = key.ends_with("_ms") || (key != "time_s" && step > 1);
  return Clock{.column = *column, .ticks_per_s = milliseconds ? 1000.0 : 1.0, .step = step};
}

/// World landmarks are in metres, with the origin between the hips.
bool is_centred_on_hips(const Detections& detections) {
  constexpr double kToleranceM = 0.02;
  const std::vector<std::string>& names = detections.point_names();
  const std::size_t left = std::ranges::find(names, "left_hip") - names.begin();
  const std::size_t right = std::ranges::find(names, "right_hip") - names.begin();
  bool centred = std::max(left, right) < names.size();
  int seen = 0;
  for (int entry = 0; centred && entry < std::ssize(detections.entries()); ++entry) {
    const std::span<const Keypoint> pose = detections.pose(entry);
    const Point middle = midpoint(pose[left].position(), pose[right].position());
    seen += middle.present() ? 1 : 0;
    centred = !(norm(middle) > kToleranceM);
  }
  return centred && seen > 0;
}

Detections read(const PoseInput& input) {
  TableReader table = *input.table;
  Detections detections(input.path.string());
  const PointColumns columns = landmark_columns(table.header());
  columns.require_pairs(table.where());
  detections.set_point_names(landmark_names(columns));
  const std::optional<int> frame_column = find_frame_column(table);
  const std::optional<Clock> clock = find_clock(table);
  double before = kMissing;
  for (int frame = -1; table.next_row();) {
    // Scripts often write no row for a frame with nobody in it, which only the time shows.
    const double now = clock ? table.number(clock->column) : kMissing;
    const double steps = now > before ? std::max(1.0, std::round((now - before) / clock->step)) : 1;
    const double number = frame_column ? frame_number(table, *frame_column) : frame + steps;
    frame =
        frame_column || clock ? detections.add_frame(number) : add_counted_frame(detections, table);
    detections.add_pose(frame, kOnlyPerson, columns.read(table));
    if (clock) {
      detections.add_time(frame, now / clock->ticks_per_s, table.where());
    }
    before = now;
  }
  if (is_centred_on_hips(detections)) {
    detections.transform({0, 0}, {kMillimetresPerMetre, kMillimetresPerMetre});
    detections.from_3d = true;
  }
  return detections;
}

}  // namespace

const PoseFormat kMediaPipeCsv = {"MediaPipe CSV", "mediapipe", PoseInput::Kind::kTable, recognises,
                                  read};

}  // namespace kinfant
