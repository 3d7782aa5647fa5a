#include "video/read_image.h"

#include <algorithm>
#include <opencv2/imgcodecs.hpp>
#include <string>

#include "core/error.h"
#include "core/limits.h"
#include "opencv_modules/functions.h"
#include "system/input_file.h"
#include "system/shared_library.h"
#include "video/ffmpeg.h"

namespace kinfant::video {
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
cv::Mat decode(const std::string& bytes, int flags) {
  static const opencv_modules::ImageFunctions* const codecs =
      system::SharedLibrary(system::module_path("image_module"))
          .function<decltype(&opencv_modules::kinfant_image_functions_1)>(
              "kinfant_image_functions_1")();
  return codecs->decode(cv::_InputArray(bytes.data(), static_cast<int>(bytes.size())), flags);
}

cv::Mat shown_rgb(const std::string& bytes, const std::filesystem::path& path) {
  silence_ffmpeg();
  const cv::Size size = stated_size(bytes);
  if (std::max(size.width, size.height) > kMaxPictureSide) {
    throw input_error(
        "{}: the picture is {} x {} pixels, and the limit is {} a side. Scale it down.",
        path.string(), size.width, size.height, kMaxPictureSide);
  }
  cv::Mat rgb = size.empty() ? cv::Mat() : decode(bytes, cv::IMREAD_COLOR_RGB);
  if (rgb.empty()) {
    throw input_error("{}: is not a readable JPEG or PNG picture.", path.string());
  }
  return rgb;
}

}  // namespace

Picture read_image(const std::filesystem::path& path) {
  return Picture::from_rgb(shown_rgb(system::read_file(path, kMaxImageBytes), path));
}

Picture read_labelled_image(const std::filesystem::path& path, cv::Size labelled) {
  const std::string bytes = system::read_file(path, kMaxImageBytes);
  const cv::Mat shown = shown_rgb(bytes, path);
  if (!labelled.empty() && labelled != shown.size()) {
    throw input_error("{}: is {} by {} pixels, but was labelled at {} by {}. {}", path.string(),
                      shown.cols, shown.rows, labelled.width, labelled.height,
                      labelled == cv::Size(shown.rows, shown.cols)
                          ? "It has been turned, perhaps by an EXIF tag that the labelling tool "
                            "ignored. Remove that tag, or label the image as it is shown."
                          : "Give the image at the size at which it was labelled.");
  }
  const cv::Mat stored = decode(bytes, cv::IMREAD_COLOR_RGB | cv::IMREAD_IGNORE_ORIENTATION);
  if (stored.size() == shown.size() ? cv::norm(stored, shown, cv::NORM_INF) > 0
                                    : labelled.empty()) {
    throw input_error(
        "{}: its EXIF tag turns or flips it, and the annotations do not show whether the labelling "
        "tool did so. Save the image without that tag, the way up that it was labelled.",
        path.string());
  }
  return Picture::from_rgb(shown);
}

}  // namespace kinfant::video
