// Tables with a row for each point of each pose: SLEAP's "points" format, and what scripts make of
// MediaPipe's landmarks or of any other tracker's points.

#include <map>
#include <tuple>

#include "core/error.h"
#include "formats/poses/corrections.h"
#include "formats/poses/joint_names.h"
#include "formats/poses/point_columns.h"
#include "formats/poses/pose_format.h"
#include "formats/poses/row_frames.h"
#include "formats/text.h"

namespace kinfant::formats {
namespace {

/// Names come before numbers, in a table that has both.
std::optional<int> find_point_column(const TableReader& table) {
  return first_column(table, {"landmark_name",  "keypoint_name", "joint_name",
                              "node",           "bodypart",      "body_part",
                              "landmark",       "keypoint",      "keypoints",
                              "joint",          "point",         "landmark_id",
                              "landmark_index", "landmark_idx",  "keypoint_id",
                              "keypoint_index", "keypoint_idx",  "joint_id",
                              "point_id",       "name",          "id",
                              "index"});
}

bool is_long_table(const PoseInput& input) {
  const TableReader& table = *input.table;
  return table.find_column("x") && table.find_column("y") && find_point_column(table) &&
         PointColumns::from_header(table.header()).empty();
}

PointColumns one_point_columns(const TableReader& table) {
  PointColumns columns;
  for (const std::string& title : table.header()) {
    columns.add("point", title, static_cast<int>(&title - table.header().data()));
  }
  columns.drop_unplaced();
  columns.require_pairs(table.where());
  return columns;
}

/// Gathers the rows, which may come in any order, into poses.
class PoseGatherer {
 public:
  explicit PoseGatherer(Detections& detections) : detections_(detections) {}

  int index_of(std::string name) {
    // Python prints MediaPipe's names as PoseLandmark.NOSE.
    if (constexpr std::string_view kEnum = "poselandmark."; lower_case(name).starts_with(kEnum)) {
      name.erase(0, kEnum.size());
    }
    name.erase(name.find_last_not_of('.') + 1);
    const auto [place, is_new] = indices_.emplace(point_key(name), names_.size());
    if (is_new) {
      names_.push_back(std::move(name));
    }
    return place->second;
  }

  [[nodiscard]] bool has(const PoseInstance& whose, int point) const {
    const auto found = latest_.find(key_of(whose));
    return found != latest_.end() && point < std::ssize(filled_[found->second]) &&
           filled_[found->second][point];
  }

  /// A point that the pose has already starts another pose.
  void add(const PoseInstance& whose, int point, Keypoint keypoint, std::span<const double> depth) {
    if (!latest_.contains(key_of(whose)) || has(whose, point)) {
      latest_[key_of(whose)] = instances_.size();
      instances_.push_back(whose);
      filled_.emplace_back();
    }
    require_pose_limits(std::ssize(instances_), std::ssize(names_), detections_.name());
    const std::size_t index = latest_[key_of(whose)];
    PoseInstance& instance = instances_[index];
    instance.pose.resize(names_.size());
    instance.pose[point] = keypoint;
    if (!depth.empty()) {
      instance.depths.resize(names_.size(), kMissing);
      instance.depths[point] = depth.front();
    }
    filled_[index].resize(names_.size());
    filled_[index][point] = true;
  }

  void finish() && {
    for (PoseInstance& instance : instances_) {
      instance.pose.resize(names_.size());
      instance.depths.resize(instance.depths.empty() ? 0 : names_.size(), kMissing);
    }
    detections_.set_point_names(std::move(names_));
    add_with_corrections(detections_, std::move(instances_));
  }

 private:
  using Key = std::tuple<int, std::string, bool>;
  static Key key_of(const PoseInstance& whose) {
    return {whose.frame, whose.person, whose.by_hand};
  }

  Detections& detections_;
  std::map<std::string, int> indices_;
  std::vector<std::string> names_;
  std::map<Key, std::size_t> latest_;
  std::vector<PoseInstance> instances_;
  std::vector<std::vector<bool>> filled_;
};

/// MediaPipe's holistic model numbers the face and each hand from 0, like the body.
bool is_face_or_hand(const std::string& type) {
  return type == "face" || type == "left_hand" || type == "right_hand";
}

Detections read_long_table(const PoseInput& input) {
  TableReader table = *input.table;
  Detections detections(input.path.string());
  if (table.find_column("node") && table.find_column("frame_idx")) {
    detections.source = "sleap";
    detections.add_frame(0);  // Frames with nobody have no row.
  } else if (first_column(table, {"visibility", "landmark", "landmark_name", "landmark_id",
                                  "landmark_index", "landmark_idx"})) {
    detections.source = "mediapipe";
    detections.z_points_from_camera = true;
  }
  const PointColumns columns = one_point_columns(table);
  const int point_column = *find_point_column(table);
  const std::optional<int> person_column = find_person_column(table);
  const std::optional<int> score_column = table.find_column("instance_score");
  const std::optional<int> type_column = table.find_column("type");
  RowFrames frames(table, RowFrames::Times::kScripts, detections);
  PoseGatherer poses(detections);
  for (PoseInstance whose = {.frame = -1}; table.next_row();) {
    const std::optional<int> frame = frames.add_or_find(table);
    const Keypoint keypoint = columns.read(table).front();
    const std::string name = table.text(point_column);
    if (name.empty() && keypoint.present()) {
      throw input_error("{}: the row does not say which point it is.", table.where());
    }
    if (name.empty() || (type_column && is_face_or_hand(column_key(table.text(*type_column))))) {
      continue;
    }
    const int point = poses.index_of(name);
    whose.person = person_column ? table.text(*person_column) : std::string(kOnlyPerson);
    whose.by_hand = score_column && std::isnan(table.number(*score_column));
    if (frame) {
      whose.frame = *frame;
    } else if (whose.frame < 0 || poses.has(whose, point)) {
      whose.frame = detections.add_frame(whose.frame + 1);
    }
    poses.add(whose, point, keypoint, columns.read_depths(table));
  }
  std::move(poses).finish();
  return detections;
}

}  // namespace

const PoseFormat kLongTable = {"Table of points", "", PoseInput::Kind::kTable, is_long_table,
                               read_long_table};

}  // namespace kinfant::formats
