#include "video/playable_copy.h"

#include <algorithm>
#include <deque>

#include "system/cores.h"
#include "system/worker_pool.h"
#include "video/video_reader.h"
#include "video/video_writer.h"

namespace kinfant::video {
namespace {

constexpr int kQuantiser = 23;

View copied_view(cv::Size picture, const CopyOptions& options) {
  const int long_side = std::max(picture.width, picture.height);
  const double scale =
      1.0 * std::clamp(long_side, options.min_long_side, options.max_long_side) / long_side;
  const auto even = [scale](int side) {
    return std::max(kLeastVideoSide, 2 * static_cast<int>(std::lround(scale * side / 2)));
  };
  const cv::Size size(even(picture.width), even(picture.height));
  const double x_step = 1.0 * picture.width / size.width;
  const double y_step = 1.0 * picture.height / size.height;
  const double left = (x_step - 1) / 2;
  return {
      .to_picture = {options.mirror ? -x_step : x_step, 0,
                     options.mirror ? picture.width - 1 - left : left, 0, y_step, (y_step - 1) / 2},
      .size = size};
}

}  // namespace

PlayableFrames write_playable_copy(const std::filesystem::path& source,
                                   const std::filesystem::path& copy, const CopyOptions& options,
                                   const Progress& progress) {
  const int threads = options.threads;
  VideoReader reader(source, {.threads = threads});
  PlayableFrames frames{.size = reader.info().size};
  const View view = copied_view(frames.size, options);
  const cv::Size2d scale(1.0 * view.size.width / frames.size.width,
                         1.0 * view.size.height / frames.size.height);
  VideoWriter writer(copy, {.size = view.size,
                            .comment = options.comment,
                            .quantiser = kQuantiser,
                            .key_frame_interval = options.key_frame_interval,
                            .timed = true,
                            .exact = false});
  system::WorkerPool pool(system::share_threads(threads));
  std::deque<std::future<cv::Mat>> reduced;
  const auto write_until = [&](int waiting) {
    for (; std::ssize(reduced) > waiting; reduced.pop_front()) {
      writer.write(reduced.front().get(), frames.times_s[frames.times_s.size() - reduced.size()]);
    }
  };
  for (int index = 0; index < options.max_frames; ++index) {
    const std::optional<VideoFrame> frame = reader.next();
    if (!frame) {
      break;
    }
    report_progress(progress, options.task, frame->time_s, reader.info().duration_s);
    frames.times_s.push_back(frame->time_s);
    reduced.push_back(pool.submit([&options, picture = frame->picture, view, index, scale] {
      cv::Mat rgb = picture.quick_rgb(view);
      if (options.paint) {
        options.paint(rgb, index, scale);
      }
      return rgb;
    }));
    write_until(threads);
  }
  write_until(0);
  writer.finish();
  return frames;
}

}  // namespace kinfant::video
