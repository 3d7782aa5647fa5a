#pragma once

// FFmpeg's C interface with ownership and errors in C++ terms. Private to this folder.

#include <filesystem>
#include <memory>
#include <new>
#include <string>

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswscale/swscale.h>
}

namespace kinfant::video {

struct FfmpegDeleter {
  void operator()(AVCodecContext* codec) const { avcodec_free_context(&codec); }
  void operator()(AVFrame* frame) const { av_frame_free(&frame); }
  void operator()(AVIOContext* file) const { avio_closep(&file); }
  void operator()(AVPacket* packet) const { av_packet_free(&packet); }
  void operator()(SwsContext* scaler) const { sws_free_context(&scaler); }
  void operator()(AVFormatContext* format) const;
};

template <typename T>
using Owned = std::unique_ptr<T, FfmpegDeleter>;

/// Takes over what one of FFmpeg's allocators returned.
template <typename T>
[[nodiscard]] Owned<T> own(T* allocated) {
  if (allocated == nullptr) {
    throw std::bad_alloc();
  }
  return Owned<T>(allocated);
}

[[nodiscard]] std::string error_text(int status);

/// For calls that no input should make fail. Throws std::runtime_error for a negative status.
void require_success(int status);

/// Names a path so that FFmpeg cannot take it for an address.
[[nodiscard]] std::string file_url(const std::filesystem::path& path);

/// Demuxers step over damage and tell only the log. One whose `opaque` points to a listener has
/// its errors passed there.
struct DemuxerListener {
  virtual void on_demuxer_error() = 0;

 protected:
  ~DemuxerListener() = default;
};

/// Takes over FFmpeg's log for the whole process, so that none of it is printed.
void silence_ffmpeg();

}  // namespace kinfant::video
