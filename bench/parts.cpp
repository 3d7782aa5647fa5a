// Searches every level of the pyramid of a video's first frames with the built-in part model: once
// with the tracker's own code, and once plainly. Prints the CPU seconds of each for one frame, and
// the largest difference between their best scores on a level.

#include <fmt/format.h>

#include "cpu_time.h"
#include "loading/part_model_file.h"
#include "plain_parts.h"
#include "tracking/dpm/inference.h"
#include "tracking/network/crop.h"
#include "video/video_reader.h"

namespace kinfant {
namespace {

/// Five levels to an octave, from the picture's own size down to where an infant fills it.
std::vector<cv::Mat> pyramid_of(const video::Picture& picture) {
  constexpr int kFewestCells = 30;
  std::vector<cv::Mat> levels;
  for (int level = 0;; ++level) {
    const double cell_px = tracking::kCellPx * std::exp2(level / 5.0);
    const cv::Size cells(cvFloor(picture.size().width / cell_px),
                         cvFloor(picture.size().height / cell_px));
    if (std::min(cells.width, cells.height) < kFewestCells) {
      return levels;
    }
    levels.push_back(
        picture.rgb(tracking::view_of({.centre = tracking::crop_of_all(picture.size(), 0).centre,
                                       .height = cells.height * cell_px},
                                      cells * tracking::kCellPx)));
  }
}

void run(const std::filesystem::path& video) {
  constexpr int kFrames = 2;
  const tracking::PartTree tree =
      loading::parse_part_model(loading::demo_part_model_bytes(), loading::kDemoPartModelName)
          .model.tree;
  video::VideoReader reader(video);
  double ours_s = 0;
  double plain_s = 0;
  float difference = 0;
  for (int frame = 0; frame < kFrames; ++frame) {
    for (const cv::Mat& level : pyramid_of(reader.next().value().picture)) {
      const std::vector covered(level.rows, cv::Range(0, level.cols));
      float ours = 0;
      float plain = 0;
      ours_s += cpu_s_of([&] {
        const tracking::TreeScores scores(
            tree, tracking::responses_of(tree, tracking::hog_of(level, covered)));
        ours = scores.best(1, tracking::kForbidden).at(0).score;
      });
      plain_s += cpu_s_of([&] { plain = plain_best_score(tree, plain_hog(level, covered)); });
      difference = std::max(difference, std::abs(ours - plain));
    }
  }
  fmt::print("{} {} {}\n", ours_s / kFrames, plain_s / kFrames, difference);
}

}  // namespace
}  // namespace kinfant

int main(int argc, char** argv) try {
  if (argc != 2) {
    fmt::print(stderr, "Usage: bench_parts VIDEO\n");
    return 2;
  }
  kinfant::run(argv[1]);
} catch (const std::exception& error) {
  static_cast<void>(std::fputs(error.what(), stderr));
  return 1;
}
