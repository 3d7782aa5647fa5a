// MMPose: the inferencer's list of frames or of one image's people, and the demo scripts' object.
// Given a folder of images, each writes a file for every image.

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "formats/poses/json_records.h"
#include "formats/poses/pose_format.h"

namespace kinfant::formats {
namespace {

using nlohmann::json;

bool is_mmpose(const PoseInput& input) {
  return starts_with_record(input.content, input.content_name,
                            [](const std::string& key, const json& value) {
                              return key == "meta_info" || value.contains("instances") ||
                                     value.contains("keypoint_scores");
                            });
}

/// From `meta_info`, wherever it stands; empty if the file has none.
std::vector<std::string> declared_names(const PoseInput& input) {
  std::vector<std::string> names;
  const auto visit = [&](const std::string& key, const json& value) {
    if (key == "meta_info" && value.contains("keypoint_id2name")) {
      const json& name_of = value["keypoint_id2name"];
      for (std::size_t id = 0; id < name_of.size(); ++id) {
        names.push_back(name_of.at(std::to_string(id)).get<std::string>());
      }
    }
    return !key.empty() && key != "meta_info";
  };
  for_each_record(input.content, input.content_name, visit);
  return names;
}

void add_instance(Detections& detections, int frame, const json& instance) {
  const auto& points = instance.at("keypoints").get_ref<const json::array_t&>();
  const bool lifted = !points.empty() && points.front().size() == 3;
  const auto scores = instance.find("keypoint_scores");
  std::vector<Keypoint> pose;
  std::vector<double> depths;
  for (const json& point : points) {
    if (!point.is_array() || point.size() != (lifted ? 3 : 2)) {
      throw input_error("{}: a keypoint in frame {} is not a pair of coordinates.",
                        detections.name(), frame);
    }
    Point position = {number_or_missing(point[0]), number_or_missing(point[1])};
    if (lifted) {  // Then x is mirrored, y points away from the camera and z up.
      depths.push_back(position.y);
      position = {-position.x, -number_or_missing(point[2])};
    }
    pose.push_back(keypoint_at(position, scores == instance.end()
                                             ? kMissing
                                             : number_or_missing(scores->at(pose.size()))));
  }
  detections.number_points_once(pose);
  detections.add_pose(frame, track_id(instance, "track_id", 0), pose, depths);
  if (lifted) {
    detections.is_in_space = detections.z_points_from_camera = true;
    detections.usual_skeleton = "h36m17";
  }
}

bool holds_poses(const std::string& key) { return key.empty() || key == "instance_info"; }

Detections read_mmpose(const PoseInput& input) {
  Detections detections(input.path.string());
  detections.set_point_names(declared_names(input));
  for_each_record(input.content, detections.name(), [&](const std::string& key, const json& entry) {
    if (!holds_poses(key)) {
      return true;
    }
    if (entry.contains("keypoints")) {  // The people of a single image.
      add_instance(detections, detections.add_frame(0), entry);
    } else {
      const int frame = detections.add_frame(number_or_missing(entry.at("frame_id")));
      for (const json& instance : entry.at("instances")) {
        add_instance(detections, frame, instance);
      }
    }
    return true;
  });
  return detections;
}

bool is_folder_of_images(const PoseInput& input) {
  const auto is_telling = [](const std::string& key, const json& value) {
    return holds_poses(key) && value.contains("keypoints") && !value.contains("image_id");
  };
  return input.frames_end_with(".json") &&
         starts_with_record(input.content, input.content_name, is_telling);
}

Detections read_mmpose_folder(const PoseInput& input) {
  Detections detections(input.path.string());
  detections.set_point_names(declared_names(input));
  detections.add_frame(input.frames.back().number);  // Refuses too many frames before the work.
  for (const FrameFile& file : input.frames) {
    const int frame = detections.add_frame(file.number);
    for_each_record(read_frame_file(file), file.path.string(),
                    [&](const std::string& key, const json& instance) {
                      if (holds_poses(key)) {
                        add_instance(detections, frame, instance);
                      }
                      return true;
                    });
  }
  return detections;
}

}  // namespace

const PoseFormat kMmPoseFolder = {"MMPose images", "mmpose", PoseInput::Kind::kFolder,
                                  is_folder_of_images, read_mmpose_folder};
const PoseFormat kMmPoseJson = {"MMPose JSON", "mmpose", PoseInput::Kind::kJson, is_mmpose,
                                read_mmpose};

}  // namespace kinfant::formats
