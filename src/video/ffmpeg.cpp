#include "video/ffmpeg.h"

#include <array>
#include <mutex>
#include <stdexcept>

namespace kinfant::video {
namespace {

void on_log(void* source, int level, const char* /*format*/, va_list /*arguments*/) {
  if (level > AV_LOG_ERROR || source == nullptr ||
      *static_cast<const AVClass**>(source) != avformat_get_class()) {
    return;
  }
  if (void* listener = static_cast<AVFormatContext*>(source)->opaque) {
    static_cast<DemuxerListener*>(listener)->on_demuxer_error();
  }
}

}  // namespace

void FfmpegDeleter::operator()(AVFormatContext* format) const {
  if (format->iformat != nullptr) {
    avformat_close_input(&format);
  } else {
    avformat_free_context(format);
  }
}

std::string error_text(int status) {
  std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
  av_strerror(status, text.data(), text.size());
  return text.data();
}

void require_success(int status) {
  if (status < 0) {
    throw std::runtime_error("FFmpeg failed: " + error_text(status));
  }
}

std::string file_url(const std::filesystem::path& path) { return "file:" + path.string(); }

void silence_ffmpeg() {
  static std::once_flag once;
  std::call_once(once, av_log_set_callback, on_log);
}

}  // namespace kinfant::video
