#include "video/container_checks.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <string_view>

#include "core/error.h"
#include "core/limits.h"

extern "C" {
#include <libavutil/avstring.h>
}

namespace kinfant::video {
namespace fs = std::filesystem;
namespace {

// What cameras and editors write. Each holds its own pictures and their times.
constexpr const char* kContainers = "mov,matroska,avi,mpegts,mpeg,asf,flv,mxf,dv,ogg";
constexpr const char* kPlaylists = "concat,hls,dash,imf,sdp";
constexpr const char* kBareStreams = "h264,hevc,vvc,mpegvideo,m4v,mjpeg,h263,obu,av1,vc1";

constexpr const char* kHowToSetRate =
    "Give it the rate at which it was recorded: ffmpeg -r RATE -i FILE -q:v 2 video.mp4";

/// An AVI's only clock is the rate that its headers state. Where they state none, FFmpeg takes 25.
bool is_avi_without_rate(const AVFormatContext& format, const AVStream& stream,
                         const fs::path& path) {
  if (!is_one_of(*format.iformat, "avi") || av_cmp_q(stream.time_base, {1, 25}) != 0) {
    return false;
  }
  constexpr int kFramePeriodOffset = 32;
  std::array<char, 4> period{};
  std::ifstream(path, std::ios::binary)
      .seekg(kFramePeriodOffset)
      .read(period.data(), period.size());
  return period == std::array<char, 4>{};
}

/// Empty if neither the file nor the stream has it.
std::string tag_of(const AVFormatContext& format, const AVStream& stream, const char* key) {
  const AVDictionaryEntry* tag = av_dict_get(format.metadata, key, nullptr, 0);
  tag = tag != nullptr ? tag : av_dict_get(stream.metadata, key, nullptr, 0);
  return tag != nullptr ? tag->value : "";
}

/// Phones save slow motion and time lapse with the times of playback, and Android tags the true
/// rate. The times are not corrected unasked: an edit may have changed the speed of only a part,
/// and an export that drops or repeats frames may keep the tag.
void require_real_time(const AVFormatContext& format, const AVStream& stream,
                       const fs::path& path) {
  constexpr double kMaxRatio = 1.22;  // Of 30 to 25 frames a second.
  constexpr double kOrdinaryHz = 31;  // No slow motion is filmed at this rate,
  constexpr double kDimRatio = 3;     // but dim light lowers it by up to this much.
  if (tag_of(format, stream, "com.apple.photos.captureMode") == "Time-lapse") {
    throw input_error(
        "{}: is a time lapse, so speeds cannot be measured. Record an ordinary video.",
        path.string());
  }
  const double recorded_hz =
      std::strtod(tag_of(format, stream, "com.android.capture.fps").c_str(), nullptr);
  const double played_hz = av_q2d(stream.avg_frame_rate);
  const double most_slowed = recorded_hz > kOrdinaryHz ? kMaxRatio : kDimRatio;
  if (recorded_hz > 0 && played_hz > 0 &&
      (recorded_hz > most_slowed * played_hz || played_hz > kMaxRatio * recorded_hz)) {
    throw input_error(
        "{}: seems to be in slow motion or time lapse: recorded at {:.4g} frames a second, it "
        "plays at {:.4g}, so speeds would be wrong. Watch it. If all of it plays at one wrong "
        "speed, restore that with: ffmpeg -itsscale {:.4g} -i FILE -an -c copy video.mp4. If it "
        "plays as in life, leave out -itsscale and its number.",
        path.string(), recorded_hz, played_hz, played_hz / recorded_hz);
  }
}

}  // namespace

bool is_one_of(const AVInputFormat& format, const char* names) {
  return av_match_list(format.name, names, ',') > 0;
}

const AVInputFormat& probe_container(AVIOContext& file, const fs::path& path) {
  const AVInputFormat* format = nullptr;
  if (av_probe_input_buffer2(&file, &format, "", nullptr, 0, 0) < 0) {
    throw input_error("{}: is not a video in a known format. Give the file that the camera saved.",
                      path.string());
  }
  if (is_one_of(*format, kContainers)) {
    return *format;
  }
  if (is_one_of(*format, kPlaylists)) {
    throw input_error("{}: is a playlist, not a video. Give the video file itself.", path.string());
  }
  if (std::string_view(format->name).ends_with("_pipe")) {
    throw input_error("{}: is a still picture, or a run of them with no timestamps, not a video.",
                      path.string());
  }
  if (is_one_of(*format, kBareStreams)) {
    throw input_error(
        "{}: is a bare video stream with no timestamps, so speeds cannot be measured. {}",
        path.string(), kHowToSetRate);
  }
  throw input_error(
      "{}: has no video stream that can be read; its format is {}. Give an MP4, MOV, MKV, WebM, "
      "AVI or MTS file.",
      path.string(), format->long_name != nullptr ? format->long_name : format->name);
}

void require_true_clock(const AVFormatContext& format, const AVStream& stream,
                        const fs::path& path) {
  require_real_time(format, stream, path);
  if (is_avi_without_rate(format, stream, path)) {
    throw input_error("{}: states no frame rate, so speeds cannot be measured. {}", path.string(),
                      kHowToSetRate);
  }
}

void require_picture_size(const fs::path& path, double width, double height) {
  if (std::max(width, height) > kMaxPictureSide) {
    throw input_error(
        "{}: the picture is {:.0f} x {:.0f} pixels, and the limit is {} a side. Export the video "
        "at a lower resolution.",
        path.string(), width, height, kMaxPictureSide);
  }
}

}  // namespace kinfant::video
