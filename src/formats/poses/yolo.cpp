// The labels of Ultralytics' YOLO: a text file for each frame with somebody in it, and a line for
// each person. It holds the class, a box, the points as fractions of the picture and then, if they
// were asked for, the box's confidence and a track id.

#include <algorithm>

#include "core/error.h"
#include "formats/poses/number_lines.h"
#include "formats/poses/numbered_skeletons.h"
#include "formats/poses/pose_format.h"

namespace kinfant::formats {
namespace {

constexpr int kClassAndBox = 5;
constexpr int kMostExtras = 2;

struct Layout {
  int point_count = 0;
  int stride = 3;  // Or 2, without confidences.

  /// Whether a line of so many numbers can be in this layout.
  [[nodiscard]] bool fits(std::ptrdiff_t size) const {
    const std::ptrdiff_t extras = size - kClassAndBox - point_count * stride;
    return extras >= 0 && extras <= kMostExtras;
  }
};

Layout layout_of(std::ptrdiff_t size, const PoseReadOptions& options, const std::string& where) {
  if (size <= kClassAndBox + kMostExtras) {
    throw input_error("{}: holds a box and no points. Run a pose model, such as yolo11n-pose.",
                      where);
  }
  for (const int count : likely_point_counts(options.skeleton)) {
    for (const int stride : {3, 2}) {
      if (const Layout layout = {count, stride}; layout.fits(size)) {
        return layout;
      }
    }
  }
  return {.point_count = static_cast<int>((size - kClassAndBox) / 3)};
}

void add_line(Detections& detections, int frame, const std::vector<double>& numbers,
              Layout layout) {
  std::vector<Keypoint> pose;
  auto next = numbers.begin() + kClassAndBox;
  for (int point = 0; point < layout.point_count; ++point, next += layout.stride) {
    pose.push_back({next[0], next[1], layout.stride == 3 ? next[2] : kMissing});
  }
  const double last = numbers.back();
  const bool has_id = next != numbers.end() && last >= 1 && last == std::floor(last);
  detections.number_points_once(pose);
  detections.add_pose(frame, has_id ? fmt::to_string(last) : "", pose);
}

bool is_yolo(const PoseInput& input) {
  return input.frames_end_with(".txt") && first_line_length(input.content) >= kClassAndBox;
}

Detections read_yolo(const PoseInput& input) {
  Detections detections(input.path.string());
  // A video's frames are named clip_1.txt, clip_2.txt and so on. Images keep their own names.
  const FrameFile& first = input.frames.front();
  const bool of_video =
      first.number >= 1 && first.path.stem().string().ends_with(fmt::format("_{}", first.number));
  const int first_number = of_video ? 1 : 0;
  detections.add_frame(of_video ? 0 : first.number);
  detections.add_frame(input.frames.back().number - first_number);
  std::optional<Layout> layout;
  for (const FrameFile& file : input.frames) {
    const int frame = detections.add_frame(file.number - first_number);
    for_each_number_line(file, [&](const std::vector<double>& numbers, const std::string& where) {
      layout = layout ? layout : layout_of(std::ssize(numbers), input.options, where);
      if (!layout->fits(std::ssize(numbers))) {
        throw input_error("{}: has {} numbers, which are not a class, a box and {} points.", where,
                          numbers.size(), layout->point_count);
      }
      add_line(detections, frame, numbers, *layout);
    });
  }
  return detections;
}

}  // namespace

const PoseFormat kYoloFolder = {"YOLO labels", "yolo", PoseInput::Kind::kFolder, is_yolo,
                                read_yolo};

}  // namespace kinfant::formats
