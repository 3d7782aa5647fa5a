#include "video/presenter.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <numbers>

#include "core/error.h"
#include "video/container_checks.h"
#include "video/planes.h"

extern "C" {
#include <libavutil/csp.h>
#include <libavutil/intreadwrite.h>
#include <libavutil/pixdesc.h>
}

namespace kinfant::video {
namespace {

/// The decoder copies the container's matrix to each frame.
Orientation orientation_of(const AVFrame& frame) {
  const AVFrameSideData* data = av_frame_get_side_data(&frame, AV_FRAME_DATA_DISPLAYMATRIX);
  std::array<std::int32_t, 9> m{};
  if (data == nullptr || data->size < sizeof(m)) {
    return {};
  }
  std::memcpy(m.data(), data->data, sizeof(m));
  // The matrix sends the x axis to (m[0], m[1]) and the y axis to (m[3], m[4]).
  const bool mirrored = std::int64_t{m[0]} * m[4] < std::int64_t{m[1]} * m[3];
  const double sign = mirrored ? -1 : 1;
  const double turn_rad = std::atan2(sign * m[1], sign * m[0]);
  return {.mirrored = mirrored,
          .quarter_turns = static_cast<int>(std::lround(turn_rad * 2 / std::numbers::pi) + 4) % 4};
}

/// The part of the frame that is left when the container's own margins are cut off.
cv::Rect visible_part(const AVStream& stream, const AVFrame& frame) {
  const AVPacketSideData* data =
      av_packet_side_data_get(stream.codecpar->coded_side_data, stream.codecpar->nb_coded_side_data,
                              AV_PKT_DATA_FRAME_CROPPING);
  const cv::Rect whole(0, 0, frame.width, frame.height);
  if (data == nullptr || data->size < 4 * sizeof(std::uint32_t)) {
    return whole;
  }
  const auto margin = [&](int i) { return std::int64_t{AV_RL32(data->data + 4 * i)}; };
  const std::int64_t height = frame.height - margin(0) - margin(1);
  const std::int64_t width = frame.width - margin(2) - margin(3);
  return width > 0 && height > 0 ? cv::Rect(margin(2), margin(0), width, height) : whole;
}

cv::Matx33d scale_and_shift(double scale_x, double scale_y, double shift_x, double shift_y) {
  return {scale_x, 0, shift_x, 0, scale_y, shift_y, 0, 0, 1};
}

const AVPixFmtDescriptor& pixel_format(const AVFrame& frame) {
  return *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format));
}

bool is_planar_ycbcr(const AVFrame& frame) {
  const AVPixFmtDescriptor& format = pixel_format(frame);
  constexpr auto kOtherKinds = AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_BE | AV_PIX_FMT_FLAG_FLOAT;
  return (format.flags & kOtherKinds) == 0 && format.nb_components >= 3 &&
         format.comp[2].plane == 2 && format.comp[0].shift == 0 && frame.linesize[0] > 0;
}

/// Players take untagged video for BT.709 if it is larger than standard definition.
AVColorSpace colour_space(const AVFrame& frame) {
  if (frame.colorspace != AVCOL_SPC_RGB &&
      av_csp_luma_coeffs_from_avcsp(frame.colorspace) != nullptr) {
    return frame.colorspace;
  }
  const auto [shorter, longer] = std::minmax(frame.width, frame.height);
  return longer >= 1280 || shorter > 576 ? AVCOL_SPC_BT709 : AVCOL_SPC_SMPTE170M;
}

/// The equations of ITU-T H.273, for samples shifted up to 16 bits.
cv::Matx34f ycbcr_to_rgb(const AVFrame& frame) {
  const AVLumaCoefficients& weights = *av_csp_luma_coeffs_from_avcsp(colour_space(frame));
  const double kr = av_q2d(weights.cr);
  const double kb = av_q2d(weights.cb);
  const double kg = 1 - kr - kb;
  const cv::Matx33d mix(1, 0, 2 * (1 - kr),                                   //
                        1, -2 * kb * (1 - kb) / kg, -2 * kr * (1 - kr) / kg,  //
                        1, 2 * (1 - kb), 0);
  const bool full = frame.color_range == AVCOL_RANGE_JPEG;
  const double full_span = 65536 - (65536 >> pixel_format(frame).comp[0].depth);
  const double luma_span = full ? full_span : 219 << 8;
  const double chroma_span = full ? full_span : 224 << 8;
  const double black = full ? 0 : 16 << 8;
  const double neutral = 128 << 8;
  return mix * cv::Matx34d(1 / luma_span, 0, 0, -black / luma_span,        //
                           0, 1 / chroma_span, 0, -neutral / chroma_span,  //
                           0, 0, 1 / chroma_span, -neutral / chroma_span);
}

cv::Matx33d luma_to_chroma(const AVFrame& frame) {
  // In 256ths of the way across the luma samples that share a chroma sample. Untagged video keeps
  // these values, which are the default of MPEG-2, H.264 and HEVC.
  int left = 0;
  int top = 128;
  av_chroma_location_enum_to_pos(&left, &top, frame.chroma_location);
  const double across = 1 << pixel_format(frame).log2_chroma_w;
  const double down = 1 << pixel_format(frame).log2_chroma_h;
  return scale_and_shift(1 / across, 1 / down, -left / 256.0 * (across - 1) / across,
                         -top / 256.0 * (down - 1) / down);
}

Picture::Planes ycbcr_planes(const AVFrame& frame, cv::Size size, const cv::Matx33d& to_frame) {
  const AVPixFmtDescriptor& format = pixel_format(frame);
  const int bits = format.comp[0].depth;
  const cv::Size chroma_size(AV_CEIL_RSHIFT(frame.width, format.log2_chroma_w),
                             AV_CEIL_RSHIFT(frame.height, format.log2_chroma_h));
  Picture::Planes planes{.size = size, .to_rgb = ycbcr_to_rgb(frame)};
  for (int i = 0; i < 3; ++i) {
    planes.channels[i] = {
        .samples = cv::Mat(i == 0 ? cv::Size(frame.width, frame.height) : chroma_size,
                           bits > 8 ? CV_16U : CV_8U, frame.data[i], frame.linesize[i]),
        .bits = bits,
        .from_picture = i == 0 ? to_frame : luma_to_chroma(frame) * to_frame};
  }
  planes.luma = planes.channels[0];
  constexpr float kNeutral = 128 << 8;
  planes.to_gray = {planes.to_rgb(0, 0), (planes.to_rgb * cv::Vec4f(0, kNeutral, kNeutral, 1))[0]};
  return planes;
}

const ToneMap* tone_map_for(const AVFrame& frame) {
  switch (frame.color_trc) {
    case AVCOL_TRC_ARIB_STD_B67:
      return &ToneMap::hlg();
    case AVCOL_TRC_SMPTE2084:
      return &ToneMap::pq();
    default:
      return nullptr;
  }
}

}  // namespace

Presenter::Presenter(std::filesystem::path path, const AVStream& stream, const AVFrame& first)
    : path_(std::move(path)),
      stream_(stream),
      orientation_(orientation_of(first)),
      size_(shown_size(first)) {}

cv::Size Presenter::shown_size(const AVFrame& frame) const {
  // As in players, the container's pixel shape overrules the codec's.
  const AVRational aspect =
      stream_.sample_aspect_ratio.num > 0 ? stream_.sample_aspect_ratio : frame.sample_aspect_ratio;
  const cv::Rect visible = visible_part(stream_, frame);
  const double stretch = aspect.num > 0 && aspect.den > 0 ? av_q2d(aspect) : 1;
  const double width = std::max(std::round(visible.width * stretch), 1.0);
  require_picture_size(path_, frame.width, frame.height);
  require_picture_size(path_, width, visible.height);
  return orientation_.quarter_turns % 2 == 0 ? cv::Size(width, visible.height)
                                             : cv::Size(visible.height, width);
}

cv::Matx33d Presenter::picture_to_frame(const AVFrame& frame) const {
  const cv::Size2d shown = shown_size(frame);
  const double zoom = std::min(size_.width / shown.width, size_.height / shown.height);
  // Each step works about the centre, in a frame that is one unit wide and high.
  const cv::Matx33d to_unit =
      scale_and_shift(1 / (zoom * shown.width), 1 / (zoom * shown.height), 0, 0) *
      scale_and_shift(1, 1, -(size_.width - 1) / 2.0, -(size_.height - 1) / 2.0);
  cv::Matx33d undo_turn = cv::Matx33d::eye();
  for (int turn = 0; turn < orientation_.quarter_turns; ++turn) {
    undo_turn = cv::Matx33d(0, 1, 0, -1, 0, 0, 0, 0, 1) * undo_turn;
  }
  const cv::Rect visible = visible_part(stream_, frame);
  const cv::Matx33d to_samples = scale_and_shift(
      orientation_.mirrored ? -visible.width : visible.width, visible.height,
      visible.x + (visible.width - 1) / 2.0, visible.y + (visible.height - 1) / 2.0);
  return to_samples * undo_turn * to_unit;
}

Owned<AVFrame> Presenter::to_rgb(const AVFrame& frame) {
  if (!scaler_) {
    scaler_ = own(sws_alloc_context());
    scaler_->flags = SWS_BILINEAR | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT;
  }
  Owned<AVFrame> rgb = own(av_frame_alloc());
  require_success(av_frame_copy_props(rgb.get(), &frame));  // So that it maps no tones itself.
  rgb->width = frame.width;
  rgb->height = frame.height;
  rgb->format = AV_PIX_FMT_RGB24;
  rgb->colorspace = AVCOL_SPC_RGB;
  rgb->color_range = AVCOL_RANGE_JPEG;
  if (sws_scale_frame(scaler_.get(), rgb.get(), &frame) < 0) {
    throw input_error("{}: the video's pixel format ({}) cannot be read. Export it as H.264.",
                      path_.string(), pixel_format(frame).name);
  }
  return rgb;
}

Picture Presenter::present(Owned<AVFrame> frame) {
  const cv::Matx33d to_frame = picture_to_frame(*frame);
  const ToneMap* tone_map = tone_map_for(*frame);
  Picture::Planes planes;
  if (is_planar_ycbcr(*frame)) {
    planes = ycbcr_planes(*frame, size_, to_frame);
    planes.owner = std::shared_ptr<AVFrame>(std::move(frame));
  } else {
    frame->colorspace = colour_space(*frame);
    const Owned<AVFrame> rgb = to_rgb(*frame);
    const cv::Mat pixels(rgb->height, rgb->width, CV_8UC3, rgb->data[0], rgb->linesize[0]);
    planes = rgb_planes(pixels, size_, to_frame);
  }
  planes.tone_map = tone_map;
  return Picture(std::make_shared<Picture::Planes>(std::move(planes)));
}

}  // namespace kinfant::video
