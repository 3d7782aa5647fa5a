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

namespace kinfant {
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

/// Android saves slow motion and time lapse with the times of playback, and tags the true rate.
/// An edit may have changed the speed of only a part, so the times are not corrected unasked.
void require_real_time(const AVFormatContext& format, const AVStream& stream,
                       const fs::path& path) {
  // Dim light alone can halve a camera's rate.
  constexpr double kMaxRatio = 3;
  const AVDictionaryEntry* tag =
      av_dict_get(format.metadata, "com.android.capture.fps", nullptr, 0);
  const double recorded_hz = tag != nullptr ? std::strtod(tag->value, nullptr) : 0;
  const double played_hz = av_q2d(stream.avg_frame_rate);
  if (recorded_hz > 0 && played_hz > 0 &&
      std::max(recorded_hz / played_hz, played_hz / recorded_hz) > kMaxRatio) {
    throw InputError(
        "{}: is in slow motion or time lapse: recorded at {:.4g} frames a second, it plays at "
        "{:.4g}, so speeds would be wrong. "
        "If all of it plays at one speed, restore that with: ffmpeg -itsscale {:.4g} -i FILE -an "
        "-c copy video.mp4",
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
    throw InputError("{}: is not a video in a known format. Give the file that the camera saved.",
                     path.string());
  }
  if (is_one_of(*format, kContainers)) {
    return *format;
  }
  if (is_one_of(*format, kPlaylists)) {
    throw InputError("{}: is a playlist, not a video. Give the video file itself.", path.string());
  }
  if (std::string_view(format->name).ends_with("_pipe")) {
    throw InputError("{}: is a still picture, or a run of them with no timestamps, not a video.",
                     path.string());
  }
  if (is_one_of(*format, kBareStreams)) {
    throw InputError(
        "{}: is a bare video stream with no timestamps, so speeds cannot be measured. {}",
        path.string(), kHowToSetRate);
  }
  throw InputError(
      "{}: has no video stream that can be read; its format is {}. Give an MP4, MOV, MKV, WebM, "
      "AVI or MTS file.",
      path.string(), format->long_name != nullptr ? format->long_name : format->name);
}

void require_true_clock(const AVFormatContext& format, const AVStream& stream,
                        const fs::path& path) {
  require_real_time(format, stream, path);
  if (is_avi_without_rate(format, stream, path)) {
    throw InputError("{}: states no frame rate, so speeds cannot be measured. {}", path.string(),
                     kHowToSetRate);
  }
}

void require_picture_size(const fs::path& path, double width, double height) {
  if (std::max(width, height) > kMaxPictureSide) {
    throw InputError(
        "{}: the picture is {:.0f} x {:.0f} pixels, and the limit is {} a side. Export the video "
        "at a lower resolution.",
        path.string(), width, height, kMaxPictureSide);
  }
}

}  // namespace kinfant
