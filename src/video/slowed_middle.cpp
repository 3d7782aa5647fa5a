#include "video/slowed_middle.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "numeric/statistics.h"

namespace kinfant::video {
namespace {

constexpr std::size_t kSide = 10;  // Pictures that speak for one side of a boundary.
constexpr double kMinSlowing = 1.8;
constexpr double kMinShare = 0.2;  // Of the video's length.
constexpr double kHighSpeedHz = 90;

double median_of(std::span<const PictureStep> steps, double PictureStep::* member) {
  std::vector<double> values(steps.size());
  std::ranges::transform(steps, values.begin(), member);
  return numeric::median(values);
}

/// Dim light lowers a camera's rate too. But then each picture changes by as much more, and in slow
/// motion by as much as before.
bool changes_as_before(std::span<const PictureStep> start, std::span<const PictureStep> middle,
                       std::span<const PictureStep> end, double slowing) {
  constexpr double kMaxGrowth = 0.35;  // 0 in slow motion, and nearly 1 in dim light.
  const auto growth = [&](std::span<const PictureStep> fast, std::span<const PictureStep> slow) {
    return std::log(median_of(slow, &PictureStep::change) / median_of(fast, &PictureStep::change)) /
           std::log(slowing);
  };
  std::vector<PictureStep> ends(start.begin(), start.end());
  ends.insert(ends.end(), end.begin(), end.end());
  constexpr std::size_t kNear = 4;
  return numeric::mean(std::array{growth(start.last(kNear), middle.first(kNear)),
                                  growth(end.first(kNear), middle.last(kNear)),
                                  growth(ends, middle)}) < kMaxGrowth;
}

}  // namespace

std::optional<Finding> slowed_middle(const PictureLog& log) {
  const std::vector<PictureStep> all = steps_in_movement(log);
  const std::span steps(all);
  if (steps.size() < 3 * kSide) {
    return std::nullopt;
  }
  const double fast_s = std::max(median_of(steps.first(kSide), &PictureStep::length_s),
                                 median_of(steps.last(kSide), &PictureStep::length_s));
  // The stretch in which long steps outnumber the others by most.
  std::size_t begin = 0;
  std::size_t end = 0;
  for (int i = 0, from = 0, lead = 0, most = 0; i < std::ssize(steps); ++i) {
    lead += steps[i].length_s > std::sqrt(kMinSlowing) * fast_s ? 1 : -1;
    if (lead <= 0) {
      lead = 0;
      from = i + 1;
    } else if (lead > most) {
      most = lead;
      begin = from;
      end = i + 1;
    }
  }
  if (begin < kSide || end < begin + kSide || end + kSide > steps.size()) {
    return std::nullopt;
  }
  const std::span middle = steps.subspan(begin, end - begin);
  const double slowing = median_of(middle, &PictureStep::length_s) / fast_s;
  const Stretch stretch{steps[begin - 1].end_s, steps[end].end_s};
  if (slowing < kMinSlowing || stretch.duration_s() < kMinShare * log.pictures.back().time_s ||
      (1 / fast_s < kHighSpeedHz &&
       !changes_as_before(steps.first(begin), middle, steps.subspan(end), slowing))) {
    return std::nullopt;
  }
  return Finding{
      "slow_motion",
      fmt::format("From {:.1f} s to {:.1f} s the video seems to play {:.0f} times slower "
                  "than life. Record an ordinary video, not in slow motion.",
                  stretch.start_s, stretch.end_s, slowing),
      stretch};
}

}  // namespace kinfant::video
