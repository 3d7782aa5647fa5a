// OpenPose: one JSON file per frame, each with a list of people in no fixed order. Pose2Sim and
// others write the same layout with their own skeletons.

#include "formats/poses/openpose.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/tracker_identity.h"
#include "formats/pose_writers.h"
#include "formats/poses/json_records.h"
#include "formats/poses/numbered_skeletons.h"
#include "formats/poses/pose_format.h"

namespace kinfant::formats {
namespace {

using nlohmann::json;

/// Marks the frames that Kinfant wrote, and holds the track's source.
constexpr std::string_view kSourceKey = "kinfant_source";
constexpr std::string_view kRevisionKey = "kinfant_tracker_revision";
constexpr std::string_view kMirroredKey = "kinfant_was_mirrored";

/// AlphaPose can also write the key of OpenPose's forerunner at CMU.
bool lists_people(const std::string& key) { return key == "people" || key == "bodies"; }

void add_frame_file(Detections& detections, double number, std::string_view content,
                    const std::string& name) {
  const int frame = detections.add_frame(number);
  bool has_people = false;
  bool is_ours = false;
  for_each_record(content, name, [&](const std::string& key, const json& value) {
    if (lists_people(key)) {
      has_people = true;
      add_openpose_people(detections, frame, value);
    } else if (key == kSourceKey) {
      detections.source = value.get<std::string>();
      is_ours = true;
    } else if (key == kRevisionKey) {
      detections.add_tracker_revision(value.get<double>(), name);
    } else if (key == kMirroredKey) {
      detections.mirrored = value.get<bool>();
    }
    return true;
  });
  if (!has_people) {
    throw input_error(
        "{}: is not an OpenPose frame, since it has no list of people. If it holds a whole "
        "recording, give the file and not its folder.",
        name);
  }
  for (const char* skeleton : {"coco18", "body25"}) {
    if (is_ours && skeleton_named(skeleton).points.size() == detections.point_names().size()) {
      detections.set_point_names(skeleton_named(skeleton).points);
    }
  }
}

/// With `keypoint`_scale 4, coordinates run from -1 to 1, and the file does not say so.
Detections with_origin_top_left(Detections detections) {
  constexpr double kLowestFraction = -0.05;  // Of a point just outside the picture, at scale 3.
  const auto [low, high] = detections.coordinate_range();
  if (!detections.has_depth() && low < kLowestFraction && low >= -1 && high <= 1) {
    detections.transform({1, 1}, {0.5, 0.5});
  }
  return detections;
}

Detections read_openpose_folder(const PoseInput& input) {
  Detections detections(input.path.string());
  detections.add_frame(input.frames.back().number);  // Refuses too many frames before the work.
  for (const FrameFile& file : input.frames) {
    add_frame_file(detections, file.number, read_frame_file(file), file.path.string());
  }
  return with_origin_top_left(std::move(detections));
}

Detections read_one_frame(const PoseInput& input) {
  Detections detections(input.path.string());
  add_frame_file(detections, 0, input.content, input.content_name);
  return with_origin_top_left(std::move(detections));
}

bool is_frame(const PoseInput& input) {
  return starts_with_record(input.content, input.content_name,
                            [](const std::string& key, const json&) { return lists_people(key); });
}

bool is_folder(const PoseInput& input) { return input.frames_end_with(".json") && is_frame(input); }

/// With several cameras, OpenPose gives x, y, z and a confidence for each point.
void add_in_space(Detections& detections, int frame, const json& person) {
  const json& numbers = person["pose_keypoints_3d"];
  std::vector<Keypoint> pose;
  std::vector<double> depths;
  for (std::size_t i = 0; i < numbers.size(); i += 4) {
    const auto number = [&](std::size_t offset) {
      return number_or_missing(numbers.at(i + offset));
    };
    pose.push_back({number(0), number(1), number(3)});
    depths.push_back(number(2));
  }
  detections.is_in_space = true;
  detections.number_points_once(pose);
  detections.add_pose(frame, track_id(person, "person_id", 0), pose, depths);
}

/// The track's own point or else, as OpenPose defines its neck and mid-hip, a pair's middle.
Keypoint openpose_point(const PoseTrack& track, int frame, const std::string& name) {
  if (const std::optional<int> index = track.skeleton().find(name)) {
    return track.at(frame, *index);
  }
  const Joint left = name == "neck" ? Joint::kLeftShoulder : Joint::kLeftHip;
  const Point middle = track.middle(frame, left);
  if ((name != "neck" && name != "mid_hip") || !middle.present()) {
    return {};
  }
  return keypoint_at(middle, std::min(track.at(frame, left).confidence,
                                      track.at(frame, opposite(left)).confidence));
}

}  // namespace

const PoseFormat kOpenPoseFolder = {"OpenPose frames", "openpose", PoseInput::Kind::kFolder,
                                    is_folder, read_openpose_folder};
const PoseFormat kOpenPoseJson = {"OpenPose frame", "openpose", PoseInput::Kind::kJson, is_frame,
                                  read_one_frame};

void add_openpose_people(Detections& detections, int frame, const json& people) {
  const std::string where = fmt::format("{}, frame {}", detections.name(), frame);
  for (const json& person : people.get_ref<const json::array_t&>()) {
    // The second key is that of OpenPose before 1.3, the third that of its forerunner at CMU.
    const char* key = person.contains("pose_keypoints") ? "pose_keypoints"
                      : person.contains("joints")       ? "joints"
                                                        : "pose_keypoints_2d";
    const auto has = [&](const char* name) {
      return person.contains(name) && !person[name].empty();
    };
    if (!has(key) && has("pose_keypoints_3d")) {
      add_in_space(detections, frame, person);
    } else if (!person.empty()) {  // Pose2Sim leaves {} for a person whom this camera does not see.
      const std::vector<Keypoint> pose = pose_from_triplets(person.at(key), where);
      detections.number_points_once(pose);
      detections.add_pose(frame, track_id(person, "person_id", 0), pose);
    }
  }
}

std::vector<std::string> openpose_points_for(const Skeleton& skeleton) {
  const bool has_feet = skeleton.find("left_big_toe") || skeleton.find("left_heel");
  return skeleton_named(has_feet ? "body25" : "coco18").points;
}

std::string to_openpose_json(const PoseTrack& track, int frame, const PoseOrigin& origin) {
  json numbers = json::array();
  bool anybody = false;
  for (const std::string& name : openpose_points_for(track.skeleton())) {
    const Keypoint point = openpose_point(track, frame, name);
    const double confidence = std::isfinite(point.confidence) ? point.confidence : 1;
    for (const double value : {point.x, point.y, confidence}) {
      numbers.push_back(point.present() ? json(value) : json(0));
    }
    anybody = anybody || point.present();
  }
  json person = {{"person_id", json::array({0})}, {"pose_keypoints_2d", std::move(numbers)}};
  for (const std::string part : {"face", "hand_left", "hand_right"}) {
    person[part + "_keypoints_2d"] = json::array();
  }
  json file = {{"version", 1.3},
               {kSourceKey, track.source()},
               {"people", anybody ? json::array({std::move(person)}) : json::array()}};
  if (origin.tracker_revision > kFirstTrackerRevision) {
    file[kRevisionKey] = origin.tracker_revision;
  }
  if (origin.mirrored) {
    file[kMirroredKey] = true;
  }
  return file.dump(-1, ' ', false, json::error_handler_t::replace) + '\n';
}

bool is_our_openpose_json(std::string_view start) {
  return start.starts_with(fmt::format("{{\"{}\"", kSourceKey));
}

}  // namespace kinfant::formats
