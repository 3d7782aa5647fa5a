// MINI-RGBD's true joints: a text file per frame, with a line "x y depth id" for each of 25 points.

#include <sstream>

#include "core/error.h"
#include "core/input_file.h"
#include "formats/poses/numbered_skeletons.h"
#include "formats/poses/pose_format.h"
#include "formats/text.h"

namespace kinfant {
namespace {

constexpr int kPointCount = 25;
constexpr std::uintmax_t kMaxFrameBytes = 1 << 20;

std::vector<Keypoint> read_frame(const std::filesystem::path& path) {
  const std::string content = read_file(path, kMaxFrameBytes);
  std::istringstream numbers(std::string(without_byte_order_mark(content, path.string())));
  std::vector<Keypoint> pose(kPointCount);
  for (int line = 0; line < kPointCount; ++line) {
    double depth = 0;
    double id = -1;
    if (!(numbers >> pose[line].x >> pose[line].y >> depth >> id) || id != line) {
      throw InputError("{}:{}: is not \"x y depth {}\", as in MINI-RGBD's folder joints_2Ddep.",
                       path.string(), line + 1, line);
    }
  }
  return pose;
}

bool recognises(const PoseInput& input) {
  return lower_case(input.frames.front().path.string()).ends_with(".txt");
}

Detections read(const PoseInput& input) {
  Detections detections(input.path.string());
  if (input.frames.front().path.filename().string().find("_3D_") != std::string::npos) {
    throw InputError("{}: holds MINI-RGBD's 3D joints. Give the folder joints_2Ddep beside it.",
                     detections.name());
  }
  detections.set_point_names(mini_rgbd_names());
  for (const FrameFile& file : input.frames) {
    detections.add_pose(detections.add_frame(file.number), kOnlyPerson, read_frame(file.path));
  }
  return detections;
}

}  // namespace

const PoseFormat kMiniRgbdFolder = {"MINI-RGBD joints", "mini-rgbd", PoseInput::Kind::kFolder,
                                    recognises, read};

}  // namespace kinfant
