#include "video/demuxer.h"

#include <algorithm>
#include <span>
#include <tuple>
#include <vector>

#include "core/error.h"
#include "core/interrupt.h"
#include "core/limits.h"
#include "system/input_file.h"
#include "video/container_checks.h"

extern "C" {
#include <libavutil/opt.h>
}

namespace kinfant::video {
namespace fs = std::filesystem;
namespace {

int refuse_to_open(AVFormatContext* /*format*/, AVIOContext** /*file*/, const char* /*url*/,
                   int /*flags*/, AVDictionary** /*options*/) {
  return AVERROR(EPERM);
}

bool is_video(const AVStream& stream) {
  constexpr int kArtwork = AV_DISPOSITION_ATTACHED_PIC | AV_DISPOSITION_TIMED_THUMBNAILS;
  return stream.codecpar->codec_type == AVMEDIA_TYPE_VIDEO && (stream.disposition & kArtwork) == 0;
}

/// Not all artwork is marked as such, and some cameras add a small preview.
auto rank(const AVStream* stream) {
  const AVCodecParameters& codec = *stream->codecpar;
  const bool picture_codec =
      codec.codec_id == AV_CODEC_ID_PNG || codec.codec_id == AV_CODEC_ID_MJPEG;
  return std::tuple(is_video(*stream), stream->nb_frames != 1,
                    stream->nb_frames > 1 || !picture_codec,
                    std::int64_t{codec.width} * codec.height);
}

/// Decodes a little of each stream, since not every container describes its streams.
void find_stream_info(AVFormatContext& format) {
  std::vector<AVDictionary*> options(format.nb_streams);
  for (AVDictionary*& option : options) {
    av_dict_set_int(&option, "max_pixels", kMaxDecodedPixels, 0);
  }
  avformat_find_stream_info(&format, options.data());  // What it misses fails later, by name.
  for (AVDictionary*& option : options) {
    av_dict_free(&option);
  }
}

}  // namespace

Demuxer::Demuxer(const fs::path& path)
    : path_(path), file_bytes_(system::require_input_file(path, kMaxVideoBytes)) {
  silence_ffmpeg();
  open();
  format_->opaque = static_cast<DemuxerListener*>(this);
  find_stream_info(*format_);
  choose_stream();
  require_picture_size(path_, stream_->codecpar->width, stream_->codecpar->height);
  require_true_clock(*format_, *stream_, path_);
}

void Demuxer::open() {
  AVIOContext* file = nullptr;
  if (const int status = avio_open(&file, file_url(path_).c_str(), AVIO_FLAG_READ); status < 0) {
    throw input_error("{}: cannot be read: {}.", path_.string(), error_text(status));
  }
  file_.reset(file);
  const AVInputFormat& container = probe_container(*file_, path_);

  AVFormatContext* format = own(avformat_alloc_context()).release();  // Freed if opening fails.
  format->pb = file_.get();
  format->io_open = refuse_to_open;
  const int status = avformat_open_input(&format, "", &container, nullptr);
  if (status < 0 && is_one_of(container, "mov")) {
    throw input_error(
        "{}: the video has no index, or a damaged one. The recording or the copy stopped before "
        "it was finished. Copy the file again from the camera.",
        path_.string());
  }
  if (status < 0) {
    throw input_error(
        "{}: the video's header is damaged ({}). Copy the file again from the camera.",
        path_.string(), error_text(status));
  }
  format_.reset(format);
}

void Demuxer::choose_stream() {
  const std::span streams(format_->streams, format_->nb_streams);
  const auto best = std::ranges::max_element(streams, {}, rank);
  if (best == streams.end() || !is_video(**best)) {
    throw input_error("{}: has no video stream. Give the file that the camera saved.",
                      path_.string());
  }
  stream_ = *best;
  for (AVStream* stream : streams) {
    stream->discard = stream == stream_ ? AVDISCARD_DEFAULT : AVDISCARD_ALL;
  }
}

double Demuxer::duration_s() const {
  if (format_->duration_estimation_method == AVFMT_DURATION_FROM_BITRATE) {
    return 0;
  }
  if (is_one_of(*format_->iformat, "avi")) {
    return stream_->nb_frames * av_q2d(stream_->time_base);
  }
  if (stream_->duration > 0) {
    return stream_->duration * av_q2d(stream_->time_base);
  }
  // Matroska and FLV writers state either the length or the time of the end.
  const std::int64_t stated = std::max<std::int64_t>(format_->duration, 0);
  const std::int64_t start = std::max<std::int64_t>(format_->start_time, 0);
  return static_cast<double>(stated > start ? stated - start : stated) / AV_TIME_BASE;
}

std::string Demuxer::comment() const {
  const AVDictionaryEntry* entry = av_dict_get(format_->metadata, "comment", nullptr, 0);
  return entry != nullptr ? entry->value : "";
}

bool Demuxer::clock_may_jump() const { return (format_->iformat->flags & AVFMT_TS_DISCONT) != 0; }

// The offset is kept because FFmpeg reads ahead of the packets that it hands over.
void Demuxer::on_demuxer_error() { error_offsets_.insert(avio_tell(file_.get())); }

Owned<AVPacket> Demuxer::next() {
  Owned<AVPacket> packet = own(av_packet_alloc());
  int status = 0;
  do {
    throw_if_interrupted();
    av_packet_unref(packet.get());
    status = av_read_frame(format_.get(), packet.get());
  } while (status == AVERROR(EAGAIN) ||
           (status >= 0 && (packet->stream_index != stream_->index || packet->size == 0)));

  if (file_->error < 0) {
    throw input_error("{}: reading failed: {}. Check the disk.", path_.string(),
                      error_text(file_->error));
  }
  if (status < 0) {
    cut_short_ =
        status != AVERROR_EOF || last_was_corrupt_ || !error_offsets_.empty() || promises_more();
    return nullptr;
  }
  const auto ahead = error_offsets_.upper_bound(packet->pos);
  if (ahead != error_offsets_.begin()) {
    error_offsets_.erase(error_offsets_.begin(), ahead);
    packet->flags |= AV_PKT_FLAG_CORRUPT;
  }
  last_was_corrupt_ = (packet->flags & AV_PKT_FLAG_CORRUPT) != 0;
  last_dts_ = std::max(last_dts_, packet->dts);
  return packet;
}

// The header's duration is no evidence: a trim by stream copy leaves it too long.
bool Demuxer::promises_more() const {
  const int entries = avformat_index_get_entries_count(stream_);
  if (const AVIndexEntry* last = avformat_index_get_entry(stream_, entries - 1);
      last != nullptr && last->pos + last->size > file_bytes_) {
    return true;
  }
  // An AVI loses its index with its end. FFmpeg then scales the duration to what is left.
  if (is_one_of(*format_->iformat, "avi")) {
    return stream_->duration < stream_->nb_frames && last_dts_ + 1 < stream_->nb_frames;
  }
  // A transport stream has no header, but it comes in whole packets of one size.
  std::int64_t packet_bytes = 0;
  av_opt_get_int(format_.get(), "ts_packetsize", AV_OPT_SEARCH_CHILDREN, &packet_bytes);
  return packet_bytes > 0 && file_bytes_ % packet_bytes != 0;
}

}  // namespace kinfant::video
