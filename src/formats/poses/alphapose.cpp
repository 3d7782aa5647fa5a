// AlphaPose: a list with an entry per person and frame, or OpenPose's frames keyed by image. The
// latter also come as a folder, sep-json, with a file for each.

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "formats/poses/json_records.h"
#include "formats/poses/openpose.h"
#include "formats/poses/pose_format.h"
#include "formats/text.h"

namespace kinfant::formats {
namespace {

using nlohmann::json;

/// Turns the names of one recording's images into its frames.
class ImageFrames {
 public:
  int add(Detections& detections, const std::string& image) {
    const NumberedName name = split_number(image);
    first_image_ = first_image_.value_or(image);
    if (name.prefix != split_number(*first_image_).prefix) {
      throw input_error("{}: the images '{}' and '{}' are not numbered frames of one recording.",
                        detections.name(), excerpt(*first_image_), excerpt(image));
    }
    // A video's frames are named 0.jpg, 1.jpg and so on, and those with nobody have no entry.
    if (name.number && image == fmt::format("{}.jpg", *name.number)) {
      detections.add_frame(0);
    }
    return detections.add_frame(name.number.value_or(0));
  }

 private:
  std::optional<std::string> first_image_;
};

bool is_alphapose(const PoseInput& input) {
  return starts_with_record(
      input.content, input.content_name, [](const std::string& key, const json& value) {
        return key.empty() ? value.contains("image_id") && value.contains("keypoints")
                           : value.contains("people") || value.contains("bodies");
      });
}

Detections read_alphapose(const PoseInput& input) {
  Detections detections(input.path.string());
  ImageFrames frames;
  for_each_record(input.content, detections.name(), [&](const std::string& key, const json& entry) {
    if (!key.empty()) {
      add_openpose_people(detections, frames.add(detections, key),
                          entry.at(entry.contains("bodies") ? "bodies" : "people"));
      return true;
    }
    const json& image = entry.at("image_id");
    const int frame = image.is_string() ? frames.add(detections, image.get<std::string>())
                                        : detections.add_frame(image.get<double>());
    const std::vector<Keypoint> pose = pose_from_triplets(entry.at("keypoints"), detections.name());
    detections.number_points_once(pose);
    // Without tracking, everybody has the id 0.
    detections.add_pose(frame, track_id(entry, "idx", 1), pose);
    return true;
  });
  return detections;
}

bool is_sep_json(const PoseInput& input) {
  const auto is_telling = [](const std::string& key, const json& value) {
    return key == "bodies" || (key == "version" && value.is_string() &&
                               value.get<std::string>().starts_with("AlphaPose"));
  };
  return input.frames_end_with(".json") &&
         starts_with_record(input.content, input.content_name, is_telling);
}

Detections read_sep_json(const PoseInput& input) {
  Detections detections = kOpenPoseFolder.read(input);
  // As above, a video's frames are named 0.json, 1.json and so on.
  if (const FrameFile& first = input.frames.front();
      first.path.stem() == fmt::to_string(first.number)) {
    detections.add_frame(0);
  }
  return detections;
}

}  // namespace

const PoseFormat kAlphaPoseFolder = {"AlphaPose frames", "alphapose", PoseInput::Kind::kFolder,
                                     is_sep_json, read_sep_json};
const PoseFormat kAlphaPoseJson = {"AlphaPose JSON", "alphapose", PoseInput::Kind::kJson,
                                   is_alphapose, read_alphapose};

}  // namespace kinfant::formats
