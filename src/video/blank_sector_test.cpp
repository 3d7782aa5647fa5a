#include "video/blank_sector.h"

#include <gtest/gtest.h>

#include <array>
#include <vector>

namespace kinfant::video {
namespace {

/// A parameter set, then a unit of 1,024 bytes with 512 zeros from `blank_from` on.
bool is_found(AVCodecID codec, std::uint8_t header, int blank_from) {
  std::array<std::uint8_t, 23> record{};
  record[0] = 1;
  record[codec == AV_CODEC_ID_H264 ? 4 : 21] = 0xff;
  std::vector<std::uint8_t> packet = {0, 0, 0, 2, 0x48, 1, 0, 0, 4, 0, header};
  packet.resize(10 + 1024, 0x5a);
  std::fill_n(packet.begin() + 10 + blank_from, 512, 0);
  return has_blank_sector(
      {.codec_id = codec, .extradata = record.data(), .extradata_size = record.size()}, packet);
}

TEST(BlankSector, IsFoundInsideASlice) {
  EXPECT_TRUE(is_found(AV_CODEC_ID_H264, 0x65, 100));
  EXPECT_TRUE(is_found(AV_CODEC_ID_HEVC, 0x26, 100));
  EXPECT_TRUE(is_found(AV_CODEC_ID_VP9, 0x26, 100));
}

TEST(BlankSector, PaddingAndCameraDataAreNotDamage) {
  EXPECT_FALSE(is_found(AV_CODEC_ID_H264, 0x65, 512));
  EXPECT_FALSE(is_found(AV_CODEC_ID_H264, 0x06, 100));  // SEI.
  EXPECT_FALSE(is_found(AV_CODEC_ID_HEVC, 0x7c, 100));  // Dolby Vision.
  EXPECT_FALSE(is_found(AV_CODEC_ID_VP9, 0x26, 512));
  EXPECT_FALSE(is_found(AV_CODEC_ID_RAWVIDEO, 0x26, 100));
}

}  // namespace
}  // namespace kinfant::video
