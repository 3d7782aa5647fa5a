#pragma once

#include <memory>
#include <string>

#include "video/ffmpeg.h"

struct AVFilterContext;
struct AVFilterGraph;

namespace kinfant::video {

/// One of FFmpeg's filters, on the caller's thread. Few videos need one, so the first graph loads
/// their library.
class FilterGraph {
 public:
  /// `layout` describes the frames that will come, as the options of FFmpeg's "buffer" source.
  FilterGraph(const std::string& layout, const char* filter, const char* options);

  /// Takes the frame's picture. Null ends the input.
  void push(AVFrame* frame);

  /// The next finished frame, or null.
  [[nodiscard]] Owned<AVFrame> pop();

 private:
  struct Deleter {
    void operator()(AVFilterGraph* graph) const;
  };

  AVFilterContext* add(const char* filter, const char* options);

  std::unique_ptr<AVFilterGraph, Deleter> graph_;
  AVFilterContext* source_ = nullptr;
  AVFilterContext* sink_ = nullptr;
};

}  // namespace kinfant::video
