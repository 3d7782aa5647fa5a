// MediaPipe writes no file itself. This is the table that scripts make of its 33 landmarks, with a
// row for each frame.

#include <algorithm>

#include "formats/poses/point_columns.h"
#include "formats/poses/pose_format.h"
#include "formats/poses/wide_table.h"

namespace kinfant::formats {
namespace {

bool is_mediapipe(const PoseInput& input) {
  constexpr int kLandmarkCount = 33;
  const std::vector<std::string>& header = input.table->header();
  const auto count = std::ssize(PointColumns::from_header(header).names());
  const auto any_title = [&](std::string_view word) {
    return std::ranges::any_of(header, [&](const std::string& title) {
      return column_key(title).find(word) != std::string::npos;
    });
  };
  return count > 0 && !any_title("_confidence") &&
         (count == kLandmarkCount || any_title("visibility"));
}

Detections read_mediapipe(const PoseInput& input) {
  Detections detections(input.path.string());
  detections.z_points_from_camera = true;
  read_wide_table(*input.table, RowFrames::Times::kScripts, detections);
  std::vector<std::string> names = detections.point_names();
  std::ranges::transform(names, names.begin(), column_key);
  detections.set_point_names(std::move(names));
  return detections;
}

}  // namespace

const PoseFormat kMediaPipeCsv = {"MediaPipe CSV", "mediapipe", PoseInput::Kind::kTable,
                                  is_mediapipe, read_mediapipe};

}  // namespace kinfant::formats
