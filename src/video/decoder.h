#pragma once

#include <cstdint>
#include <optional>

#include "video/demuxer.h"
#include "video/ffmpeg.h"
#include "video/timeline.h"

namespace kinfant::video {

struct DecodedFrame {
  Owned<AVFrame> frame;
  FrameStamp stamp;
};

/// Decodes a demuxer's packets, carrying on past damage. The demuxer must outlive it.
class Decoder {
 public:
  /// Throws InputError if the stream's codec is not known.
  Decoder(Demuxer& demuxer, int threads);

  /// The next frame in display order, or nothing at the end.
  [[nodiscard]] std::optional<DecodedFrame> next();

  /// Packets that failed after the last frame was returned.
  [[nodiscard]] const std::optional<PacketRange>& trailing_damage() const { return damage_; }

 private:
  void feed();
  void note_damage(std::int64_t packet);
  [[nodiscard]] FrameStamp stamp(const AVFrame& frame);

  Demuxer& demuxer_;
  Owned<AVCodecContext> codec_;
  std::int64_t packets_sent_ = 0;
  bool draining_ = false;
  std::optional<PacketRange> damage_;
};

}  // namespace kinfant::video
