#include "video/timeline.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace kinfant::video {
namespace {

constexpr const char* kDamagedFile = "damaged_file";
// No codec shows a frame further than this from its place in decoding order.
constexpr std::size_t kMaxReorderFrames = 16;
// A clock that goes back by more than this has been set anew; by less, it will soon catch up.
constexpr double kMaxStepBackS = 0.5;
// The step at which FFmpeg's own tools take an MPEG stream's clock to have been set anew.
constexpr double kMaxStepForwardS = 10;
// Times closer than this differ only by rounding.
constexpr double kSameTimeS = 1e-6;

void add_stretch(std::vector<Stretch>& stretches, Stretch stretch) {
  if (!stretches.empty() && stretch.start_s <= stretches.back().end_s) {
    stretches.back().start_s = std::min(stretches.back().start_s, stretch.start_s);
    stretches.back().end_s = stretch.end_s;
  } else if (stretch.duration_s() > 0) {
    stretches.push_back(stretch);
  }
}

Finding damaged_pictures(Stretch stretch) {
  return {.code = kDamagedFile,
          .message = fmt::format("The file is damaged: its pictures from {:.1f} s to {:.1f} s "
                                 "cannot be trusted. Copy it again from the camera.",
                                 stretch.start_s, stretch.end_s),
          .stretch = stretch};
}

Finding clock_jump(Stretch stretch) {
  return {.code = kDamagedFile,
          .message = fmt::format("The file's clock jumps at {:.1f} s, as where two recordings "
                                 "were joined. Use the file that the camera saved.",
                                 stretch.start_s),
          .stretch = stretch};
}

Finding early_end(double read_s, double claimed_s, std::optional<Stretch> stretch) {
  const std::string of_claimed = claimed_s > read_s ? fmt::format(" of {:.1f} s", claimed_s) : "";
  return {.code = kDamagedFile,
          .message = fmt::format("The file is cut short: only the first {:.1f} s{} could be "
                                 "read. Copy it again from the camera.",
                                 read_s, of_claimed),
          .stretch = stretch};
}

}  // namespace

std::optional<double> Timeline::time_of(const FrameStamp& stamp, double next_clock_s) {
  if (recent_.empty()) {
    origin_s_ = stamp.clock_s;
    return std::isnan(origin_s_) ? std::nullopt : std::optional(0.0);
  }
  const double last_s = recent_.back().time_s;
  // MPEG streams stamp only some frames, and AVI none of those that a decoder held to the end.
  const double step_s =
      std::isnan(stamp.clock_s) ? stamp.duration_s : stamp.clock_s - origin_s_ - last_s;
  const double next_step_s = next_clock_s - origin_s_ - last_s;
  const auto is_jump = [this](double s) {
    return s < -kMaxStepBackS || (clock_may_jump_ && s > kMaxStepForwardS);
  };
  if (is_jump(step_s) && next_clock_s > stamp.clock_s && is_jump(next_step_s)) {
    const double new_step_s = std::min(next_clock_s - stamp.clock_s, kMaxStepBackS);
    origin_s_ += step_s - new_step_s;
    add_stretch(joins_, {last_s, last_s + 1.5 * new_step_s});
    return last_s + new_step_s;
  }
  const bool ahead_of_next = next_step_s > kSameTimeS && next_step_s < step_s - kSameTimeS;
  if (step_s < kSameTimeS || ahead_of_next || is_jump(step_s)) {
    backward_run_ += step_s < -kSameTimeS ? 1 : 0;
    return std::nullopt;
  }
  if (backward_run_ > 1) {  // More time has passed than the clock shows.
    add_stretch(joins_, {last_s, last_s + 1.5 * step_s});
  }
  return std::isnan(stamp.clock_s) ? last_s + step_s : stamp.clock_s - origin_s_;
}

std::optional<double> Timeline::place(const FrameStamp& stamp, double next_clock_s) {
  if (stamp.damage) {
    distrust(*stamp.damage);
  }
  const std::optional<double> time_s = time_of(stamp, next_clock_s);
  if (!time_s) {
    ++left_out_count_;
    return std::nullopt;
  }
  if (open_damage_ && stamp.key && stamp.packet > open_damage_->last_packet) {
    add_stretch(damaged_, {open_damage_->start_s, *time_s});
    open_damage_.reset();
  }
  backward_run_ = 0;
  step_s_ = recent_.empty() ? stamp.duration_s : *time_s - recent_.back().time_s;
  recent_.push_back({.time_s = *time_s, .packet = stamp.packet});
  if (recent_.size() > kMaxReorderFrames) {
    recent_.pop_front();
  }
  return time_s;
}

void Timeline::distrust(const PacketRange& packets) {
  // A frame that was shown earlier may have been decoded later, from the damaged one.
  const auto first = std::ranges::find_if(
      recent_, [&](const Placed& frame) { return frame.packet >= packets.first; });
  const double after_last_s = recent_.empty() ? 0 : recent_.back().time_s + kSameTimeS;
  const double start_s = first != recent_.end() ? first->time_s : after_last_s;
  const Damage earlier = open_damage_.value_or(Damage{start_s, packets.last});
  open_damage_ = {.start_s = std::min(start_s, earlier.start_s),
                  .last_packet = std::max(packets.last, earlier.last_packet)};
}

double Timeline::end_s() const {
  return recent_.empty() ? 0 : recent_.back().time_s + std::max(step_s_, kSameTimeS);
}

std::vector<Finding> Timeline::findings() const {
  std::vector<Finding> findings;
  std::ranges::transform(damaged_, std::back_inserter(findings), damaged_pictures);
  std::ranges::transform(joins_, std::back_inserter(findings), clock_jump);
  const std::optional<Stretch> tail =
      open_damage_ ? std::optional(Stretch{open_damage_->start_s, end_s()}) : std::nullopt;
  if (claimed_s_) {
    findings.push_back(early_end(end_s(), *claimed_s_, tail));
  } else if (tail) {
    findings.push_back(damaged_pictures(*tail));
  }
  if (left_out_count_ > 0) {
    findings.push_back(
        {.code = kDamagedFile,
         .message = fmt::format("Frames with a missing, repeated or out-of-order timestamp were "
                                "left out ({} in all). If they are many, use the file that the "
                                "camera saved.",
                                left_out_count_)});
  }
  return findings;
}

}  // namespace kinfant::video
