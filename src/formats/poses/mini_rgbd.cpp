// MINI-RGBD's true joints: a text file per frame, with a line for each of 25 points. It is
// "x y depth id" in the folder joints_2Ddep, in pixels and millimetres, and "x y z id" in
// joints_3D.

#include "core/error.h"
#include "formats/poses/number_lines.h"
#include "formats/poses/numbered_skeletons.h"
#include "formats/poses/pose_format.h"

namespace kinfant::formats {
namespace {

constexpr int kNumbersPerLine = 4;

void add_frame_file(Detections& detections, const FrameFile& file) {
  std::vector<Keypoint> pose;
  std::vector<double> depths;
  for_each_number_line(file, [&](const std::vector<double>& numbers, const std::string& where) {
    if (numbers.size() != kNumbersPerLine || numbers[3] != static_cast<double>(pose.size()) ||
        pose.size() == detections.point_names().size()) {
      throw input_error("{}: is not \"x y depth {}\", as in MINI-RGBD's folder joints_2Ddep.",
                        where, pose.size());
    }
    pose.push_back({.x = numbers[0], .y = numbers[1]});
    if (detections.is_in_space) {
      depths.push_back(numbers[2]);
    }
  });
  detections.add_pose(detections.add_frame(file.number), kOnlyPerson, pose, depths);
}

bool is_mini_rgbd(const PoseInput& input) {
  return input.frames_end_with(".txt") && first_line_length(input.content) == kNumbersPerLine;
}

Detections read_mini_rgbd(const PoseInput& input) {
  Detections detections(input.path.string());
  detections.is_in_space =
      input.frames.front().path.filename().string().find("_3D_") != std::string::npos;
  detections.set_point_names(skeleton_named("smil25").points);
  for (const FrameFile& file : input.frames) {
    add_frame_file(detections, file);
  }
  return detections;
}

}  // namespace

const PoseFormat kMiniRgbdFolder = {"MINI-RGBD joints", "mini-rgbd", PoseInput::Kind::kFolder,
                                    is_mini_rgbd, read_mini_rgbd};

}  // namespace kinfant::formats
