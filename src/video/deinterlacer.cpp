#include "video/deinterlacer.h"

#include <fmt/format.h>

#include <algorithm>

extern "C" {
#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>
}

namespace kinfant {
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
    start(*frame);
  }
  if (!graph_) {
    finished_.push_back(std::move(frame));
    return;
  }
  frame->pts = count_++;
  frame->repeat_pict = 0;  // The filter can drop frames next to a repeated field.
  require_success(av_buffersrc_add_frame(source_, frame.get()));
  collect();
}

void Deinterlacer::flush() {
  if (graph_) {
    require_success(av_buffersrc_add_frame(source_, nullptr));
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

void Deinterlacer::start(const AVFrame& frame) {
  graph_ = own(avfilter_graph_alloc());
  graph_->nb_threads = 1;
  layout_ = layout_of(frame);
  const auto add = [this](const char* name, const char* options) {
    AVFilterContext* filter = nullptr;
    require_success(avfilter_graph_create_filter(&filter, avfilter_get_by_name(name), name, options,
                                                 nullptr, graph_.get()));
    return filter;
  };
  source_ = add("buffer", layout_.c_str());
  AVFilterContext* filter = add("bwdif", "mode=send_frame:deint=interlaced");
  sink_ = add("buffersink", nullptr);
  require_success(avfilter_link(source_, 0, filter, 0));
  require_success(avfilter_link(filter, 0, sink_, 0));
  require_success(avfilter_graph_config(graph_.get(), nullptr));
}

void Deinterlacer::collect() {
  while (true) {
    Owned<AVFrame> frame = own(av_frame_alloc());
    const int status = av_buffersink_get_frame(sink_, frame.get());
    if (status == AVERROR(EAGAIN) || status == AVERROR_EOF) {
      return;
    }
    require_success(status);
    finished_.push_back(std::move(frame));
  }
}

}  // namespace kinfant
