#include "video/video_writer.h"

#include "core/error.h"
#include "core/limits.h"
#include "video/ffmpeg.h"

extern "C" {
#include <libavutil/opt.h>
}

namespace kinfant::video {
namespace fs = std::filesystem;
namespace {

constexpr double kLeastRateHz = 0.01;
constexpr double kMaxRateHz = 1000;
constexpr int kTicksPerSecond = 90'000;  // MPEG's clock, which the usual frame rates divide.

void require_valid(const VideoWriterOptions& options) {
  for (const int side : {options.size.width, options.size.height}) {
    if (side % 2 != 0 || side < kLeastVideoSide || side > kMaxPictureSide) {
      throw input_error("A video cannot be {} x {} pixels: each side must be even, from {} to {}.",
                        options.size.width, options.size.height, kLeastVideoSide, kMaxPictureSide);
    }
  }
  if (!(options.rate_hz >= kLeastRateHz && options.rate_hz <= kMaxRateHz)) {
    throw input_error("A video cannot have {} frames a second: the rate must be from {} to {}.",
                      options.rate_hz, kLeastRateHz, kMaxRateHz);
  }
}

Owned<AVCodecContext> open_encoder(const VideoWriterOptions& options) {
  const AVCodec* codec = avcodec_find_encoder_by_name("libopenh264");
  if (codec == nullptr) {
    throw input_error("This FFmpeg cannot write H.264. Install one built with libopenh264.");
  }
  Owned<AVCodecContext> encoder = own(avcodec_alloc_context3(codec));
  encoder->width = options.size.width;
  encoder->height = options.size.height;
  encoder->sample_aspect_ratio = {1, 1};
  encoder->framerate = av_d2q(options.rate_hz, 1'000'000);
  encoder->time_base =
      options.timed ? AVRational{1, kTicksPerSecond} : av_inv_q(encoder->framerate);
  encoder->pix_fmt = AV_PIX_FMT_YUV420P;
  encoder->colorspace = AVCOL_SPC_BT709;
  encoder->color_primaries = AVCOL_PRI_BT709;
  encoder->color_trc = AVCOL_TRC_BT709;
  encoder->color_range = AVCOL_RANGE_MPEG;
  encoder->chroma_sample_location = AVCHROMA_LOC_LEFT;
  encoder->profile = AV_PROFILE_H264_HIGH;
  encoder->gop_size = options.key_frame_interval;
  encoder->qmin = options.quantiser;
  encoder->qmax = options.quantiser;
  encoder->thread_count = 1;  // Its slices, and so its bytes, depend on the number of threads.
  encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER | AV_CODEC_FLAG_BITEXACT;
  require_success(av_opt_set(encoder->priv_data, "coder", "cabac", 0));
  if (avcodec_open2(encoder.get(), codec, nullptr) < 0) {
    throw input_error("H.264 cannot hold {} x {} pixels at {} frames a second. Choose less.",
                      options.size.width, options.size.height, options.rate_hz);
  }
  return encoder;
}

}  // namespace

class VideoWriter::State {
 public:
  State(fs::path path, const VideoWriterOptions& options)
      : path_(std::move(path)), encoder_(open_encoder(options)) {
    scaler_->flags =
        SWS_BILINEAR | (options.exact ? SWS_ACCURATE_RND | SWS_FULL_CHR_H_INP | SWS_BITEXACT : 0);
    format_->oformat = av_guess_format("mp4", nullptr, nullptr);
    format_->flags |= AVFMT_FLAG_BITEXACT;
    require_success(av_dict_set(&format_->metadata, "comment", options.comment.c_str(), 0));
    AVStream* stream = avformat_new_stream(format_.get(), nullptr);
    require_success(stream != nullptr ? 0 : AVERROR(ENOMEM));
    stream->time_base = encoder_->time_base;
    require_success(avcodec_parameters_from_context(stream->codecpar, encoder_.get()));
    check(avio_open(&format_->pb, file_url(path_).c_str(), AVIO_FLAG_WRITE));
    file_.reset(format_->pb);
    check(avformat_write_header(format_.get(), nullptr));
  }

  /// Two frames never share a tick: one that is too early takes the next.
  void write(const cv::Mat& rgb, std::int64_t tick) {
    CV_Assert(rgb.type() == CV_8UC3 && rgb.cols == encoder_->width && rgb.rows == encoder_->height);
    const Owned<AVFrame> source = new_frame(AV_PIX_FMT_RGB24);
    require_success(av_frame_get_buffer(source.get(), 0));
    rgb.copyTo(cv::Mat(rgb.size(), CV_8UC3, source->data[0], source->linesize[0]));

    const Owned<AVFrame> frame = new_frame(encoder_->pix_fmt);
    frame->colorspace = encoder_->colorspace;
    frame->color_range = encoder_->color_range;
    frame->chroma_location = encoder_->chroma_sample_location;
    require_success(sws_scale_frame(scaler_.get(), frame.get(), source.get()));
    frame->pts = std::max(tick, next_tick_);
    next_tick_ = frame->pts + 1;
    encode(frame.get());
  }

  void finish() {
    encode(nullptr);
    check(av_write_trailer(format_.get()));
    format_->pb = nullptr;
    check(avio_close(file_.release()));
  }

 private:
  void check(int status) const {
    if (status < 0) {
      throw input_error(
          "{}: cannot be written: {}. Check the path, the permissions and the free space.",
          path_.string(), error_text(status));
    }
  }

  [[nodiscard]] Owned<AVFrame> new_frame(AVPixelFormat format) const {
    Owned<AVFrame> frame = own(av_frame_alloc());
    frame->width = encoder_->width;
    frame->height = encoder_->height;
    frame->format = format;
    return frame;
  }

  /// A null frame drains the encoder.
  void encode(const AVFrame* frame) {
    require_success(avcodec_send_frame(encoder_.get(), frame));
    const Owned<AVPacket> packet = own(av_packet_alloc());
    while (true) {
      const int status = avcodec_receive_packet(encoder_.get(), packet.get());
      if (status == AVERROR(EAGAIN) || status == AVERROR_EOF) {
        return;
      }
      require_success(status);
      packet->duration = av_rescale_q(1, av_inv_q(encoder_->framerate), encoder_->time_base);
      av_packet_rescale_ts(packet.get(), encoder_->time_base, format_->streams[0]->time_base);
      check(av_interleaved_write_frame(format_.get(), packet.get()));
    }
  }

  fs::path path_;
  Owned<AVCodecContext> encoder_;
  Owned<SwsContext> scaler_ = own(sws_alloc_context());
  Owned<AVIOContext> file_;
  Owned<AVFormatContext> format_ = own(avformat_alloc_context());
  std::int64_t next_tick_ = 0;
};

VideoWriter::VideoWriter(const fs::path& path, const VideoWriterOptions& options) {
  require_valid(options);
  silence_ffmpeg();
  state_ = std::make_unique<State>(path, options);
}

VideoWriter::VideoWriter(VideoWriter&&) noexcept = default;

VideoWriter::~VideoWriter() = default;

void VideoWriter::write(const cv::Mat& rgb) { state_->write(rgb, 0); }

void VideoWriter::write(const cv::Mat& rgb, double time_s) {
  state_->write(rgb, std::llround(time_s * kTicksPerSecond));
}

void VideoWriter::finish() { state_->finish(); }

}  // namespace kinfant::video
