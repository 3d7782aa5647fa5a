#pragma once

#include <deque>
#include <optional>

#include "video/filter_graph.h"

namespace kinfant::video {

/// Rebuilds each interlaced frame from its first field, and passes other frames on untouched.
/// As many frames come out as went in, in order, but up to one frame later.
class Deinterlacer {
 public:
  void push(Owned<AVFrame> frame);

  /// Gives up the frame that it holds back.
  void flush();

  /// The next finished frame, or null.
  [[nodiscard]] Owned<AVFrame> pop();

 private:
  void collect();

  std::optional<FilterGraph> graph_;
  std::string layout_;
  std::int64_t count_ = 0;
  std::deque<Owned<AVFrame>> finished_;
};

}  // namespace kinfant::video
