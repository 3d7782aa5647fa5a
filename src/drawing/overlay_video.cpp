#include "drawing/overlay_video.h"

#include <fmt/format.h>
#include <opencv2/imgproc.hpp>

#include <sstream>

#include "drawing/skeleton_video.h"
#include "kinfant/error.h"
#include "video/playable_copy.h"
#include "video/video_reader.h"

namespace kinfant::drawing {
namespace {

constexpr const char* kOverlayTask = "Drawing the overlay";
const cv::Scalar kTextRgb(255, 255, 255);
const cv::Scalar kLeftOutRgb(150, 30, 30);

/// Lines of text on bands across a picture, in a size that suits it.
class Captions {
 public:
  explicit Captions(cv::Mat& rgb)
      : rgb_(rgb),
        size_(std::clamp(std::min(rgb.cols, rgb.rows) / 900.0, 0.36, 0.7)),
        line_px_(cvRound(42 * size_)) {}

  /// At the top, on as many lines as it takes.
  void banner(const std::string& text) const {
    std::vector<std::string> lines(1);
    std::istringstream words(text);
    for (std::string word; words >> word; lines.back() += word + " ") {
      if (!lines.back().empty() && width_of(lines.back() + word) > rgb_.cols - line_px_) {
        lines.emplace_back();
      }
    }
    for (int top = 0; const std::string& line : lines) {
      cv::rectangle(rgb_, cv::Rect(0, top, rgb_.cols, line_px_), kLeftOutRgb, cv::FILLED);
      put(line, {line_px_ / 3, top}, kTextRgb);
      top += line_px_;
    }
  }

  /// At the bottom.
  void legend(int frame, double time_s) const {
    const int top = rgb_.rows - line_px_;
    cv::rectangle(rgb_, cv::Rect(0, top, rgb_.cols, line_px_), kBackdropRgb, cv::FILLED);
    int left = line_px_ / 3;
    for (const auto& [text, colour] :
         {std::pair<std::string, cv::Scalar>("Left ", colour_of("left_")),
          {"Right  ", colour_of("right_")},
          {fmt::format("#{}, {:.1f} s  Ring: unsure", frame, time_s), kTextRgb}}) {
      put(text, {left, top}, colour);
      left += width_of(text);
    }
  }

 private:
  [[nodiscard]] int width_of(const std::string& text) const {
    return cv::getTextSize(text, cv::FONT_HERSHEY_SIMPLEX, size_, 1, nullptr).width;
  }

  void put(const std::string& text, cv::Point corner, const cv::Scalar& colour) const {
    cv::putText(rgb_, text, corner + cv::Point(0, 3 * line_px_ / 4), cv::FONT_HERSHEY_SIMPLEX,
                size_, colour, 1, cv::LINE_AA);
  }

  cv::Mat& rgb_;
  double size_;
  int line_px_;
};

/// `figure` is the frame's pose in the pixels of `rgb`.
void paint(cv::Mat& rgb, const PoseTrack& figure, int row, const Overlay& overlay, int frame) {
  const Captions captions(rgb);
  captions.legend(frame, overlay.track.time_s(frame));
  if (const std::string why = overlay.left_out(frame); !why.empty()) {
    captions.banner("Left out: " + why);
  }
  draw_pose(rgb, figure, row, [&](int point) { return overlay.uncertain(frame, point); });
}

PoseTrack scaled_frame(const PoseTrack& track, int frame, cv::Size2d scale) {
  PoseTrack one(track.skeleton(), {0});
  for (int point = 0; point < track.skeleton().size(); ++point) {
    const Keypoint& keypoint = track.at(frame, point);
    one.at(0, point) = {(keypoint.x + 0.5) * scale.width - 0.5,
                        (keypoint.y + 0.5) * scale.height - 0.5, keypoint.confidence};
  }
  return one;
}

}  // namespace

void write_overlay(const std::filesystem::path& video, const Overlay& overlay,
                   const std::filesystem::path& path, int threads, const Progress& progress) {
  if (video.empty()) {
    write_figure(overlay.track, path, video::kOverlayComment, progress,
                 [&](cv::Mat& rgb, const PoseTrack& figure, int frame) {
                   paint(rgb, figure, frame, overlay, frame);
                 });
    return;
  }
  const auto paint_frame = [&](cv::Mat& rgb, int frame, cv::Size2d scale) {
    paint(rgb, scaled_frame(overlay.track, frame, scale), 0, overlay, frame);
  };
  std::ignore = video::write_playable_copy(video, path,
                                           {.min_long_side = 480,
                                            .key_frame_interval = 60,
                                            .max_frames = overlay.track.frame_count(),
                                            .mirror = overlay.mirror,
                                            .comment = video::kOverlayComment,
                                            .paint = paint_frame,
                                            .task = kOverlayTask,
                                            .threads = threads},
                                           progress);
}

bool is_overlay(const std::filesystem::path& path) {
  try {
    return exists(path) && video::VideoReader(path).info().comment == video::kOverlayComment;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace kinfant::drawing
