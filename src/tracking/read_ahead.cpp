#include "tracking/read_ahead.h"

#include "core/interrupt.h"

namespace kinfant::tracking {
namespace {

constexpr std::size_t kFramesAtOnce = 5;  // Up to twice this many are held, each up to 25 MB.

}  // namespace

ReadAhead::ReadAhead(const video::FrameSource& source, double end_s, int threads)
    : source_(source),
      end_s_(end_s),
      policy_(threads > 1 ? std::launch::async : std::launch::deferred) {
  request();
}

void ReadAhead::request() {
  coming_ = std::async(policy_, [&source = source_, end_s = end_s_, stop = current_stop_token()] {
    const StopScope scope(stop);
    Frames frames;
    while (frames.size() < kFramesAtOnce) {
      std::optional<video::VideoFrame> frame = source();
      if (!frame || frame->time_s >= end_s) {
        break;
      }
      frames.push_back(std::move(*frame));
    }
    return frames;
  });
}

std::optional<video::VideoFrame> ReadAhead::next() {
  if (ready_.empty() && coming_.valid()) {
    ready_ = coming_.get();
    if (ready_.size() == kFramesAtOnce) {
      request();
    }
  }
  if (ready_.empty()) {
    return std::nullopt;
  }
  video::VideoFrame frame = std::move(ready_.front());
  ready_.pop_front();
  return frame;
}

}  // namespace kinfant::tracking
