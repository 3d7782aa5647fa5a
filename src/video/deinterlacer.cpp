#include "video/deinterlacer.h"

#include <fmt/format.h>

#include <algorithm>

namespace kinfant::video {
namespace {

// The filter refuses smaller pictures.
constexpr int kLeastSide = 16;

std::string layout_of(const AVFrame& frame) {
  return fmt::format("video_size={}x{}:pix_fmt={}:colorspace={}:range={}:time_base=1", frame.width,
                     frame.height, frame.format, static_cast<int>(frame.colorspace),
                     static_cast<int>(frame.color_range));
}

}  // namespace

void Deinterlacer::push(Owned<AVFrame> frame) {
  if (graph_ && layout_of(*frame) != layout_) {
    flush();
  }
  if (!graph_ && (frame->flags & AV_FRAME_FLAG_INTERLACED) != 0 &&
      std::min(frame->width, frame->height) >= kLeastSide) {
    layout_ = layout_of(*frame);
    graph_.emplace(layout_, "bwdif", "mode=send_frame:deint=interlaced");
  }
  if (!graph_) {
    finished_.push_back(std::move(frame));
    return;
  }
  frame->pts = count_++;
  frame->repeat_pict = 0;  // The filter can drop frames next to a repeated field.
  graph_->push(frame.get());
  collect();
}

void Deinterlacer::flush() {
  if (graph_) {
    graph_->push(nullptr);
    collect();
    graph_.reset();
  }
}

Owned<AVFrame> Deinterlacer::pop() {
  if (finished_.empty()) {
    return nullptr;
  }
  Owned<AVFrame> frame = std::move(finished_.front());
  finished_.pop_front();
  return frame;
}

void Deinterlacer::collect() {
  while (Owned<AVFrame> frame = graph_->pop()) {
    finished_.push_back(std::move(frame));
  }
}

}  // namespace kinfant::video
