#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>

#include "video/ffmpeg.h"

namespace kinfant::video {

/// Reads the packets of the main video stream of one local file, and opens nothing else.
class Demuxer final : private DemuxerListener {
 public:
  /// Throws InputError, naming the cause, unless the file is a container with a video stream.
  explicit Demuxer(const std::filesystem::path& path);
  Demuxer(const Demuxer&) = delete;
  Demuxer& operator=(const Demuxer&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] AVStream& stream() const { return *stream_; }

  /// What the header claims; 0 if it claims nothing.
  [[nodiscard]] double duration_s() const;
  [[nodiscard]] std::string comment() const;

  /// Whether the container lets its clock be set anew in mid-stream, as MPEG streams do.
  [[nodiscard]] bool clock_may_jump() const;

  /// The next packet, or null at the end. One that is incomplete, or follows lost data, has
  /// AV_PKT_FLAG_CORRUPT. Throws InputError if the disk fails.
  [[nodiscard]] Owned<AVPacket> next();

  /// Whether the packets have ended before they should.
  [[nodiscard]] bool cut_short() const { return cut_short_; }

 private:
  void on_demuxer_error() override;
  void open();
  void choose_stream();
  [[nodiscard]] bool promises_more() const;

  std::filesystem::path path_;
  std::int64_t file_bytes_;
  std::set<std::int64_t> error_offsets_;  // That no packet has passed yet.
  Owned<AVIOContext> file_;
  Owned<AVFormatContext> format_;
  AVStream* stream_ = nullptr;
  std::int64_t last_dts_ = 0;
  bool last_was_corrupt_ = false;
  bool cut_short_ = false;
};

}  // namespace kinfant::video
