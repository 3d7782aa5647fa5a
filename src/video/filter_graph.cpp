#include "video/filter_graph.h"

extern "C" {
#include <libavfilter/avfilter.h>
#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>
}

#include "system/shared_library.h"

// The function of that name, from the loaded library.
#define AVFILTER(name) libavfilter().function<decltype(&(name))>(#name)

namespace kinfant::video {
namespace {

const system::SharedLibrary& libavfilter() {
  static const system::SharedLibrary library(
      "libavfilter.so." AV_STRINGIFY(LIBAVFILTER_VERSION_MAJOR));
  return library;
}

}  // namespace

FilterGraph::FilterGraph(const std::string& layout, const char* filter, const char* options)
    : graph_(AVFILTER(avfilter_graph_alloc)()) {
  if (!graph_) {
    throw std::bad_alloc();
  }
  graph_->nb_threads = 1;
  source_ = add("buffer", layout.c_str());
  AVFilterContext* middle = add(filter, options);
  sink_ = add("buffersink", nullptr);
  require_success(AVFILTER(avfilter_link)(source_, 0, middle, 0));
  require_success(AVFILTER(avfilter_link)(middle, 0, sink_, 0));
  require_success(AVFILTER(avfilter_graph_config)(graph_.get(), nullptr));
}

void FilterGraph::push(AVFrame* frame) {
  require_success(AVFILTER(av_buffersrc_add_frame)(source_, frame));
}

Owned<AVFrame> FilterGraph::pop() {
  Owned<AVFrame> frame = own(av_frame_alloc());
  const int status = AVFILTER(av_buffersink_get_frame)(sink_, frame.get());
  if (status == AVERROR(EAGAIN) || status == AVERROR_EOF) {
    return nullptr;
  }
  require_success(status);
  return frame;
}

void FilterGraph::Deleter::operator()(AVFilterGraph* graph) const {
  AVFILTER(avfilter_graph_free)(&graph);
}

AVFilterContext* FilterGraph::add(const char* filter, const char* options) {
  AVFilterContext* added = nullptr;
  require_success(AVFILTER(avfilter_graph_create_filter)(
      &added, AVFILTER(avfilter_get_by_name)(filter), filter, options, nullptr, graph_.get()));
  return added;
}

}  // namespace kinfant::video
