#include "video/read_image.h"

#include <algorithm>
#include <opencv2/imgcodecs.hpp>
#include <string>

#include "core/error.h"
#include "core/input_file.h"
#include "core/limits.h"
#include "core/shared_library.h"
#include "video/ffmpeg.h"

namespace kinfant {
namespace {

/// The size that the header states, or an empty one. OpenCV cannot tell it without decoding.
cv::Size stated_size(const std::string& bytes) {
  const bool png = bytes.starts_with("\x89PNG");
  // In a file of another format, FFmpeg would find a JPEG thumbnail and give its size.
  if (!png && !bytes.starts_with("\xFF\xD8")) {
    return {};
  }
  const AVCodecID codec = png ? AV_CODEC_ID_PNG : AV_CODEC_ID_MJPEG;
  const Owned<AVCodecContext> decoder = own(avcodec_alloc_context3(avcodec_find_decoder(codec)));
  decoder->skip_frame = AVDISCARD_ALL;  // These decoders then stop after the header.
  const Owned<AVPacket> packet = own(av_packet_alloc());
  require_success(av_new_packet(packet.get(), static_cast<int>(bytes.size())));
  std::ranges::copy(bytes, packet->data);
  require_success(avcodec_open2(decoder.get(), nullptr, nullptr));
  avcodec_send_packet(decoder.get(), packet.get());
  return {decoder->width, decoder->height};
}

/// Only photographs need OpenCV's codecs, so the first one loads them.
cv::Mat decode_rgb(const cv::Mat& encoded) {
  static const auto imdecode =
      SharedLibrary(KINFANT_OPENCV_IMGCODECS)
          .function<cv::Mat (*)(cv::InputArray, int)>("_ZN2cv8imdecodeERKNS_11_InputArrayEi");
  return imdecode(encoded, cv::IMREAD_COLOR_RGB);
}

}  // namespace

Picture read_image(const std::filesystem::path& path) {
  silence_ffmpeg();
  std::string bytes = read_file(path, kMaxImageBytes);
  const cv::Size size = stated_size(bytes);
  if (std::max(size.width, size.height) > kMaxPictureSide) {
    throw InputError(
        "{}: the picture is {} x {} pixels, and the limit is {} a side. Scale it down.",
        path.string(), size.width, size.height, kMaxPictureSide);
  }
  const cv::Mat encoded(1, static_cast<int>(bytes.size()), CV_8U, bytes.data());
  const cv::Mat rgb = size.empty() ? cv::Mat() : decode_rgb(encoded);
  if (rgb.empty()) {
    throw InputError("{}: is not a readable JPEG or PNG picture.", path.string());
  }
  return Picture::from_rgb(rgb);
}

}  // namespace kinfant
