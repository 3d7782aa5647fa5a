#include "video/blank_sector.h"

#include <algorithm>

extern "C" {
#include <libavutil/intreadwrite.h>
}

namespace kinfant::video {
namespace {

// H.264 and HEVC allow two in a row, VP8 and VP9 give a handful, and a disk sector has 512.
constexpr int kBlankRunBytes = 64;
constexpr std::size_t kLengthBytes = 4;

/// Whether the stream's configuration record (ISO/IEC 14496-15) puts a length of four bytes before
/// each unit, as nearly all do.
bool has_length_prefixes(const AVCodecParameters& codec) {
  const int field = codec.codec_id == AV_CODEC_ID_H264 ? 4 : 21;
  return codec.extradata_size > field && codec.extradata[0] == 1 &&
         (codec.extradata[field] & 3U) + 1 == kLengthBytes;
}

bool is_slice(AVCodecID codec, std::uint8_t header) {
  return codec == AV_CODEC_ID_H264 ? (header & 0x1f) <= 5 : (header >> 1) < 32;
}

bool has_blank_run(std::span<const std::uint8_t> slice) {
  const auto run = std::search_n(slice.begin(), slice.end(), kBlankRunBytes, 0);
  // Some cameras pad a slice's end with zeros.
  return std::any_of(run, slice.end(), [](std::uint8_t byte) { return byte != 0; });
}

}  // namespace

bool has_blank_sector(const AVCodecParameters& codec, std::span<const std::uint8_t> packet) {
  if (codec.codec_id == AV_CODEC_ID_VP8 || codec.codec_id == AV_CODEC_ID_VP9) {
    return has_blank_run(packet);
  }
  if ((codec.codec_id != AV_CODEC_ID_H264 && codec.codec_id != AV_CODEC_ID_HEVC) ||
      !has_length_prefixes(codec)) {
    return false;
  }
  while (packet.size() > kLengthBytes) {
    const std::size_t length = AV_RB32(packet.data());
    packet = packet.subspan(kLengthBytes);
    const auto unit = packet.first(std::min(length, packet.size()));
    if (!unit.empty() && is_slice(codec.codec_id, unit[0]) && has_blank_run(unit)) {
      return true;
    }
    packet = packet.subspan(unit.size());
  }
  return false;
}

}  // namespace kinfant::video
