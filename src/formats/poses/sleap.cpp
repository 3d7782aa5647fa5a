// SLEAP's exports for analysis: dense arrays in HDF5, or a CSV row per instance or per frame.

#include <algorithm>
#include <array>
#include <numeric>

#include "core/error.h"
#include "formats/poses/corrections.h"
#include "formats/poses/hdf5_file.h"
#include "formats/poses/point_columns.h"
#include "formats/poses/pose_format.h"
#include "formats/poses/row_frames.h"
#include "formats/text.h"

namespace kinfant::formats {
namespace {

/// The columns of one instance.
struct InstanceColumns {
  PointColumns points;
  std::optional<int> track;
  std::optional<int> score;
  std::string fixed_track;  // Where the columns are named after it.
};

/// In the "frames" format, a row holds several instances. The titles of each start with "inst0",
/// "inst1" and so on, or with the name of its track.
std::vector<std::string> instance_prefixes(const TableReader& table) {
  constexpr std::string_view kEnding = ".track_score";
  std::vector<std::string> prefixes;
  for (const std::string& title : table.header()) {
    if (title.size() > kEnding.size() && column_key(title).ends_with(kEnding)) {
      prefixes.push_back(title.substr(0, title.size() - kEnding.size()));
    }
  }
  if (prefixes.size() > 2 * kMaxPeoplePerFrame) {
    throw input_error("{}: has columns for more than {} people, which is the limit.", table.where(),
                      kMaxPeoplePerFrame);
  }
  return prefixes;
}

std::vector<InstanceColumns> instance_columns(const TableReader& table) {
  std::vector<InstanceColumns> instances;
  for (const std::string& prefix : instance_prefixes(table)) {
    const std::string start = lower_case(prefix) + '.';
    std::vector<std::string> titles;
    for (const std::string& title : table.header()) {
      titles.push_back(lower_case(title).starts_with(start) ? title.substr(start.size()) : "");
    }
    instances.push_back({PointColumns::from_header(titles), table.find_column(start + "track"),
                         table.find_column(start + "score"), prefix});
  }
  if (instances.empty()) {
    instances.push_back({PointColumns::from_header(table.header()), table.find_column("track"),
                         first_column(table, {"instance.score", "instance_score", "score"})});
  }
  for (InstanceColumns& instance : instances) {
    if (instance.points.empty()) {
      throw input_error("{}: has no columns such as nose.x and nose.y. Export it as Analysis CSV.",
                        table.where());
    }
    instance.points.require_pairs(table.where());
    if (!instance.points.put_in_order(instances.front().points.names())) {
      throw input_error("{}: its instances have different nodes. Export it again.", table.where());
    }
  }
  return instances;
}

/// SLEAP gives no score to what a person has placed.
bool is_by_hand(TableReader& table, const InstanceColumns& columns,
                std::span<const Keypoint> pose) {
  return columns.score ? std::isnan(table.number(*columns.score))
                       : std::ranges::all_of(pose, [](const Keypoint& point) {
                           return std::isnan(point.confidence);
                         });
}

bool is_sleap_csv(const PoseInput& input) {
  const TableReader& table = *input.table;
  return table.find_column("frame_idx") &&
         (first_column(table, {"track", "instance.score"}) || !instance_prefixes(table).empty());
}

Detections read_sleap_csv(const PoseInput& input) {
  TableReader table = *input.table;
  Detections detections(input.path.string());
  const std::vector<InstanceColumns> all_columns = instance_columns(table);
  detections.set_point_names(all_columns.front().points.names());
  RowFrames frames(table, RowFrames::Times::kNone, detections);
  std::vector<PoseInstance> instances;
  while (table.next_row()) {
    detections.add_frame(0);  // Frames with nobody have no row.
    const int frame = frames.add(table);
    for (const InstanceColumns& columns : all_columns) {
      PoseInstance instance = {
          .frame = frame,
          .person = columns.track ? table.text(*columns.track) : columns.fixed_track,
          .pose = columns.points.read(table),
          .depths = columns.points.read_depths(table)};
      instance.by_hand = is_by_hand(table, columns, instance.pose);
      // A correction that hides every point still replaces its track's prediction.
      if (std::ranges::any_of(instance.pose, &Keypoint::present) ||
          (columns.track && !instance.person.empty())) {
        instances.push_back(std::move(instance));
        require_pose_limits(std::ssize(instances), std::ssize(detections.point_names()),
                            detections.name());
      }
    }
  }
  add_with_corrections(detections, std::move(instances));
  return detections;
}

enum Axis { kTrack, kXy, kNode, kFrame, kAxisCount };

/// One of SLEAP's arrays, indexed alike whatever the order of its axes in the file.
struct SleapArray {
  std::vector<double> values;
  std::array<std::size_t, kAxisCount> lengths = {1, 1, 1, 1};
  std::array<std::size_t, kAxisCount> strides = {};

  [[nodiscard]] double at(std::array<std::size_t, kAxisCount> index) const {
    return values[std::inner_product(index.begin(), index.end(), strides.begin(), std::size_t{0})];
  }
};

/// `axes` is SLEAP's own order, which holds unless an attribute lists another.
SleapArray read_dataset(const Hdf5File& file, const std::string& path, std::vector<Axis> axes,
                        const std::string& name) {
  constexpr std::array<std::string_view, kAxisCount> kNames = {"track", "xy", "node", "frame"};
  if (const std::optional<std::string> dims = file.text_attribute(path, "dims")) {
    std::ranges::stable_sort(axes, {}, [&](Axis axis) { return dims->find(kNames[axis]); });
  }
  NumberArray stored = file.numbers(path);
  if (stored.shape.size() != axes.size()) {
    throw input_error("{}: '{}' has {} axes where SLEAP writes {}. Export it as Analysis HDF5.",
                      name, path, stored.shape.size(), axes.size());
  }
  SleapArray array = {.values = std::move(stored.values)};
  std::size_t stride = 1;
  for (std::size_t i = axes.size(); i-- > 0;) {
    array.lengths[axes[i]] = stored.shape[i];
    array.strides[axes[i]] = stride;
    stride *= stored.shape[i];
  }
  return array;
}

bool is_sleap_h5(const PoseInput& input) {
  const Hdf5File file(input.path);
  if (file.has("pred_points") && file.has("instances")) {
    throw input_error("{}: is a SLEAP project. In SLEAP, choose File, Export Analysis HDF5.",
                      input.path.string());
  }
  return file.has("node_names");
}

Detections read_sleap_h5(const PoseInput& input) {
  Detections detections(input.path.string());
  const Hdf5File file(input.path);
  detections.set_point_names(file.strings("node_names"));
  const SleapArray points =
      read_dataset(file, "tracks", {kTrack, kXy, kNode, kFrame}, detections.name());
  const auto [track_count, xy_count, node_count, frame_count] = points.lengths;
  std::optional<SleapArray> scores;
  if (file.has("point_scores")) {
    scores = read_dataset(file, "point_scores", {kTrack, kNode, kFrame}, detections.name());
  }
  if (xy_count != 2 || node_count == 0 || node_count != detections.point_names().size() ||
      (scores && scores->lengths != std::array<std::size_t, kAxisCount>{track_count, 1, node_count,
                                                                        frame_count})) {
    throw input_error("{}: the sizes of its arrays do not fit its {} nodes. Export it again.",
                      detections.name(), detections.point_names().size());
  }
  const std::vector<std::string> names =
      file.has("track_names") ? file.strings("track_names") : std::vector<std::string>();
  std::vector<Keypoint> pose(node_count);
  for (std::size_t slot = 0; slot < frame_count; ++slot) {
    const int frame = detections.add_frame(static_cast<double>(slot));
    for (std::size_t track = 0; track < track_count; ++track) {
      for (std::size_t node = 0; node < node_count; ++node) {
        pose[node] = {points.at({track, 0, node, slot}), points.at({track, 1, node, slot}),
                      scores ? scores->at({track, 0, node, slot}) : kMissing};
      }
      detections.add_pose(frame, track < names.size() ? names[track] : "", pose);
    }
  }
  return detections;
}

}  // namespace

const PoseFormat kSleapCsv = {"SLEAP CSV", "sleap", PoseInput::Kind::kTable, is_sleap_csv,
                              read_sleap_csv};
const PoseFormat kSleapH5 = {"SLEAP analysis H5", "sleap", PoseInput::Kind::kHdf5, is_sleap_h5,
                             read_sleap_h5};

}  // namespace kinfant::formats
