#include "video/video_reader.h"

#include <deque>

#include "core/error.h"
#include "core/limits.h"
#include "kinfant/point.h"
#include "video/decoder.h"
#include "video/deinterlacer.h"
#include "video/demuxer.h"
#include "video/presenter.h"
#include "video/timeline.h"

namespace kinfant::video {
namespace fs = std::filesystem;
namespace {

void require_length(const fs::path& path, double duration_s, std::int64_t frames) {
  if (duration_s > kMaxDurationS) {
    throw input_error(
        "{}: the video is too long: the limit is {:.0f} minutes. Cut out the part to analyse.",
        path.string(), kMaxDurationS / 60);
  }
  if (frames > kMaxFrames) {
    throw input_error(
        "{}: the video has too many frames: the limit is {}. Cut out the part to analyse.",
        path.string(), kMaxFrames);
  }
}

/// The header's duration, or 0 if it has none that can be believed.
///
/// An MPEG stream's is only its last timestamp less its first, which a jump of the clock makes
/// hours too long. Before it refuses a file, it must agree with the data rate of the opening.
double believed_duration_s(const Demuxer& demuxer) {
  const double claimed_s = demuxer.duration_s();
  if (!demuxer.clock_may_jump() || claimed_s <= kMaxDurationS) {
    return claimed_s;
  }
  constexpr int kOpeningPackets = 300;
  Demuxer opening(demuxer.path());
  double opening_s = 0;
  std::int64_t opening_bytes = 1;
  for (int i = 0; i < kOpeningPackets; ++i) {
    const Owned<AVPacket> packet = opening.next();
    if (!packet) {
      break;
    }
    opening_s += packet->duration * av_q2d(opening.stream().time_base);
    opening_bytes = std::max(opening_bytes, packet->pos + packet->size);
  }
  const double expected_s = opening_s * fs::file_size(demuxer.path()) / opening_bytes;
  return expected_s > claimed_s / 2 ? claimed_s : 0;
}

}  // namespace

class VideoReader::State {
 public:
  State(const fs::path& path, const VideoOptions& options)
      : demuxer_(path), decoder_(demuxer_, options.threads), timeline_(demuxer_.clock_may_jump()) {
    info_.duration_s = believed_duration_s(demuxer_);
    info_.comment = demuxer_.comment();
    require_length(path, info_.duration_s, avformat_index_get_entries_count(&demuxer_.stream()));

    upcoming_ = decoder_.next();
    if (!upcoming_) {
      throw input_error("{}: not one frame can be decoded. Copy the file again from the camera.",
                        path.string());
    }
    presenter_.emplace(path, demuxer_.stream(), *upcoming_->frame);
    info_.size = presenter_->size();
    info_.rotation_deg = 90 * presenter_->orientation().quarter_turns;
    info_.mirrored = presenter_->orientation().mirrored;
    require_movement();
  }

  [[nodiscard]] const VideoInfo& info() const { return info_; }
  [[nodiscard]] std::vector<Finding> findings() const { return timeline_.findings(); }

  std::optional<VideoFrame> next() {
    Owned<AVFrame> frame = deinterlacer_.pop();
    while (!frame && upcoming_) {
      advance();
      frame = deinterlacer_.pop();
    }
    if (!frame) {
      return std::nullopt;
    }
    const double time_s = times_s_.front();
    times_s_.pop_front();
    require_length(demuxer_.path(), time_s, frames_decoded_);
    return VideoFrame{.picture = presenter_->present(std::move(frame)), .time_s = time_s};
  }

 private:
  /// Moves one frame from the decoder, through the timeline, into the deinterlacer.
  void advance() {
    DecodedFrame current = std::move(*upcoming_);
    upcoming_ = decoder_.next();
    require_length(demuxer_.path(), 0, ++frames_decoded_);
    const double next_clock_s = upcoming_ ? upcoming_->stamp.clock_s : kMissing;
    if (const std::optional<double> time_s = timeline_.place(current.stamp, next_clock_s)) {
      times_s_.push_back(*time_s);
      deinterlacer_.push(std::move(current.frame));
    }
    if (upcoming_) {
      return;
    }
    deinterlacer_.flush();
    if (decoder_.trailing_damage()) {
      timeline_.distrust(*decoder_.trailing_damage());
    }
    if (demuxer_.cut_short()) {
      timeline_.cut_short(info_.duration_s);
    }
  }

  /// Reads on until two frames have different times.
  void require_movement() {
    while (upcoming_ && times_s_.size() < 2) {
      advance();
    }
    if (times_s_.size() >= 2) {
      return;
    }
    const std::string name = demuxer_.path().string();
    if (frames_decoded_ > 1) {
      throw input_error(
          "{}: the frames have no timestamps that advance, so speeds cannot be measured. Use the "
          "file that the camera saved.",
          name);
    }
    if (!findings().empty()) {
      throw input_error("{}: only one frame can be decoded. Copy the file again from the camera.",
                        name);
    }
    throw input_error("{}: is a still picture, not a video.", name);
  }

  Demuxer demuxer_;
  Decoder decoder_;
  Timeline timeline_;
  Deinterlacer deinterlacer_;
  std::optional<Presenter> presenter_;
  VideoInfo info_;
  std::optional<DecodedFrame> upcoming_;  // The timeline needs to see one frame ahead.
  std::deque<double> times_s_;            // Of the frames in the deinterlacer.
  std::int64_t frames_decoded_ = 0;
};

VideoReader::VideoReader(const fs::path& path, const VideoOptions& options)
    : state_(std::make_unique<State>(path, options)) {}

VideoReader::VideoReader(VideoReader&&) noexcept = default;

VideoReader::~VideoReader() = default;

const VideoInfo& VideoReader::info() const { return state_->info(); }

std::optional<VideoFrame> VideoReader::next() { return state_->next(); }

std::vector<Finding> VideoReader::findings() const { return state_->findings(); }

}  // namespace kinfant::video
