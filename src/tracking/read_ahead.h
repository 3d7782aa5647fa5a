#pragma once

#include <deque>
#include <future>
#include <optional>

#include "video/video_reader.h"

namespace kinfant::tracking {

/// Reads the next few frames on another thread while the caller works on these, so that decoding
/// goes on while the caller waits for the network.
class ReadAhead {
 public:
  /// Ends before the first frame at or after `end_s`, and reads no further. With 1 thread it starts
  /// none. `source` must outlive it.
  ReadAhead(const video::FrameSource& source, double end_s, int threads);

  /// Throws what the source threw.
  [[nodiscard]] std::optional<video::VideoFrame> next();

 private:
  using Frames = std::deque<video::VideoFrame>;

  void request();

  const video::FrameSource& source_;
  double end_s_;
  std::launch policy_;
  Frames ready_;
  std::future<Frames> coming_;
};

}  // namespace kinfant::tracking
