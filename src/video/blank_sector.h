#pragma once

#include <cstdint>
#include <span>

#include "video/ffmpeg.h"

namespace kinfant::video {

/// Whether a packet of VP8 or VP9, or of H.264 or HEVC as MP4 and Matroska store them, has a run of
/// zeros inside a picture's data. No encoder writes one; a failing card or an unfinished download
/// leaves them, and a decoder often turns them into a wrong picture without complaint. False for
/// other codecs.
[[nodiscard]] bool has_blank_sector(const AVCodecParameters& codec,
                                    std::span<const std::uint8_t> packet);

}  // namespace kinfant::video
