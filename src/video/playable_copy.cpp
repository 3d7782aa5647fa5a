#include "video/playable_copy.h"

#include <algorithm>
#include <deque>

#include "system/worker_pool.h"
#include "video/video_reader.h"
#include "video/video_writer.h"

namespace kinfant::video {
namespace {

constexpr int kQuantiser = 23;
constexpr int kKeyFrameInterval = 15;  // A step back decodes up to this many frames.

View reduced_view(cv::Size picture) {
  const double scale =
      std::min(1.0, 1.0 * kPlayableLongSide / std::max(picture.width, picture.height));
  const auto even = [scale](int side) {
    return std::max(kLeastVideoSide, 2 * static_cast<int>(std::lround(scale * side / 2)));
  };
  const cv::Size size(even(picture.width), even(picture.height));
  const double x_step = 1.0 * picture.width / size.width;
  const double y_step = 1.0 * picture.height / size.height;
  return {.to_picture = {x_step, 0, (x_step - 1) / 2, 0, y_step, (y_step - 1) / 2}, .size = size};
}

}  // namespace

PlayableFrames write_playable_copy(const std::filesystem::path& source,
                                   const std::filesystem::path& copy, int threads,
                                   const Progress& progress) {
  VideoReader reader(source, {.threads = threads});
  PlayableFrames frames{.size = reader.info().size};
  const View view = reduced_view(frames.size);
  VideoWriter writer(copy, {.size = view.size,
                            .quantiser = kQuantiser,
                            .key_frame_interval = kKeyFrameInterval,
                            .timed = true});
  system::WorkerPool pool(threads);
  std::deque<std::future<cv::Mat>> reduced;
  const auto write_until = [&](int waiting) {
    for (; std::ssize(reduced) > waiting; reduced.pop_front()) {
      writer.write(reduced.front().get(), frames.times_s[frames.times_s.size() - reduced.size()]);
    }
  };
  while (const std::optional<VideoFrame> frame = reader.next()) {
    report_progress(progress, "Preparing the video", frame->time_s, reader.info().duration_s);
    frames.times_s.push_back(frame->time_s);
    reduced.push_back(pool.submit([picture = frame->picture, view] { return picture.rgb(view); }));
    write_until(threads);
  }
  write_until(0);
  writer.finish();
  return frames;
}

}  // namespace kinfant::video
