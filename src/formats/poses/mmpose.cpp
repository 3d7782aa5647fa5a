// MMPose: the inferencer's list of frames or of one image's people, and the demo scripts' object.

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "formats/poses/json_records.h"
#include "formats/poses/numbered_skeletons.h"
#include "formats/poses/pose_format.h"

namespace kinfant {
namespace {

using nlohmann::json;

bool recognises(const PoseInput& input) {
  return starts_with_record(input.content, input.path.string(),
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
  for_each_record(input.content, input.path.string(), visit);
  return names;
}

// Poses lifted to 3D are in metres, with x mirrored, y pointing away from the camera and z up.
Point seen_from_camera(const json& point) {
  return {-kMillimetresPerMetre * number_or_missing(point[0]),
          -kMillimetresPerMetre * number_or_missing(point[2])};
}

void add_instance(Detections& detections, int frame, const json& instance) {
  const auto& points = instance.at("keypoints").get_ref<const json::array_t&>();
  const bool lifted = !points.empty() && points.front().size() == 3;
  const auto scores = instance.find("keypoint_scores");
  std::vector<Keypoint> pose;
  for (const json& point : points) {
    if (!point.is_array() || point.size() != (lifted ? 3 : 2)) {
      throw InputError("{}: a keypoint in frame {} is not a pair of coordinates.",
                       detections.name(), frame);
    }
    const Point position = lifted ? seen_from_camera(point)
                                  : Point{number_or_missing(point[0]), number_or_missing(point[1])};
    pose.push_back(keypoint_at(position, scores == instance.end()
                                             ? kMissing
                                             : number_or_missing(scores->at(pose.size()))));
  }
  detections.name_points_once(pose, lifted ? h36m_names : coco_family_names);
  detections.add_pose(frame, track_id(instance, "track_id", 0), pose);
  detections.from_3d = detections.from_3d || lifted;
}

Detections read(const PoseInput& input) {
  Detections detections(input.path.string());
  detections.set_point_names(declared_names(input));
  for_each_record(input.content, detections.name(), [&](const std::string& key, const json& entry) {
    if (!key.empty() && key != "instance_info") {
      return true;
    }
    if (entry.contains("keypoints")) {  // The people of a single image.
      add_instance(detections, detections.add_frame(0), entry);
    } else {
      const int frame = detections.add_frame(entry.at("frame_id").get<double>());
      for (const json& instance : entry.at("instances")) {
        add_instance(detections, frame, instance);
      }
    }
    return true;
  });
  return detections;
}

}  // namespace

const PoseFormat kMmPoseJson = {"MMPose JSON", "mmpose", PoseInput::Kind::kJson, recognises, read};

}  // namespace kinfant
