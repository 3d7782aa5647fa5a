#include "video/decoder.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/error.h"
#include "kinfant/point.h"
#include "system/cores.h"
#include "video/blank_sector.h"
#include "video/container_checks.h"

namespace kinfant::video {
namespace {

// While draining, each frame that a decoder still holds can fail once. More than that is a loop.
constexpr int kMaxDrainErrors = 64;

bool is_corrupt(const AVPacket& packet, const AVStream& stream) {
  return (packet.flags & AV_PKT_FLAG_CORRUPT) != 0 ||
         has_blank_sector(*stream.codecpar, std::span(packet.data, packet.size));
}

}  // namespace

Decoder::Decoder(Demuxer& demuxer, int threads) : demuxer_(demuxer) {
  const AVStream& stream = demuxer.stream();
  const AVCodec* codec = avcodec_find_decoder(stream.codecpar->codec_id);
  if (codec == nullptr) {
    throw input_error("{}: the video's codec ({}) cannot be decoded. Export it as H.264.",
                      demuxer.path().string(), avcodec_get_name(stream.codecpar->codec_id));
  }
  codec_ = own(avcodec_alloc_context3(codec));
  require_success(avcodec_parameters_to_context(codec_.get(), stream.codecpar));
  codec_->pkt_timebase = stream.time_base;
  codec_->thread_count = system::share_threads(threads).coding;
  codec_->max_pixels = kMaxDecodedPixels;
  codec_->flags |= AV_CODEC_FLAG_COPY_OPAQUE | AV_CODEC_FLAG_UNALIGNED;
  if (codec->id == AV_CODEC_ID_HEVC) {
    // Other decoders mark the frames that they patch up; this one would keep quiet.
    codec_->err_recognition |= AV_EF_EXPLODE;
  }
  if (const int status = avcodec_open2(codec_.get(), codec, nullptr); status < 0) {
    throw input_error("{}: the video stream cannot be decoded ({}). Copy the file again.",
                      demuxer.path().string(), error_text(status));
  }
}

std::optional<DecodedFrame> Decoder::next() {
  Owned<AVFrame> frame = own(av_frame_alloc());
  for (int drain_errors = 0; drain_errors < kMaxDrainErrors;) {
    const int status = avcodec_receive_frame(codec_.get(), frame.get());
    if (status >= 0) {
      const FrameStamp frame_stamp = stamp(*frame);
      return DecodedFrame{.frame = std::move(frame), .stamp = frame_stamp};
    }
    if (status == AVERROR_EOF) {
      break;
    }
    if (status == AVERROR(EAGAIN) && !draining_) {
      feed();
    } else {
      note_damage(packets_sent_);
      drain_errors += draining_ ? 1 : 0;
    }
  }
  return std::nullopt;
}

void Decoder::feed() {
  const Owned<AVPacket> packet = demuxer_.next();
  draining_ = packet == nullptr;
  if (packet) {
    packet->opaque = std::bit_cast<void*>(++packets_sent_);
  }
  // A file that is cut short may end within its last packet.
  const bool corrupt = packet ? is_corrupt(*packet, demuxer_.stream()) : demuxer_.cut_short();
  if (avcodec_send_packet(codec_.get(), packet.get()) < 0 || corrupt) {
    note_damage(packets_sent_);
  }
}

void Decoder::note_damage(std::int64_t packet) {
  damage_ = {.first = std::min(packet, damage_ ? damage_->first : packet),
             .last = std::max(packet, damage_ ? damage_->last : packet)};
}

FrameStamp Decoder::stamp(const AVFrame& frame) {
  const auto packet = std::bit_cast<std::int64_t>(frame.opaque);
  if (frame.decode_error_flags != 0 || (frame.flags & AV_FRAME_FLAG_CORRUPT) != 0) {
    note_damage(packet);
  }
  const double tick_s = av_q2d(demuxer_.stream().time_base);
  const std::int64_t ticks = frame.best_effort_timestamp;
  return {.clock_s = ticks == AV_NOPTS_VALUE ? kMissing : ticks * tick_s,
          .duration_s = frame.duration * tick_s,
          .packet = packet,
          .key = (frame.flags & AV_FRAME_FLAG_KEY) != 0,
          .damage = std::exchange(damage_, std::nullopt)};
}

}  // namespace kinfant::video
