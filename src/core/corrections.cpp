#include "core/corrections.h"

#include <algorithm>

#include "core/error.h"
#include "core/limits.h"

namespace kinfant {
namespace {

constexpr std::array<std::string_view, 3> kCorrectionKinds = {"place", "hide", "swap"};

std::string_view fault_of(const TrackCorrection& correction) {
  using enum TrackCorrection::Kind;
  if (correction.last() < correction.frame) {
    return "its last frame comes before its first";
  }
  if (correction.kind == kPlace && !correction.position.present()) {
    return "a joint's place needs both x and y. Leave both empty for a joint that is hidden";
  }
  if (correction.kind == kPlace && correction.last() > correction.frame) {
    return "a joint is placed in one frame. Give a last frame only to hide or to swap";
  }
  if (correction.kind == kSwap && opposite(correction.joint) == correction.joint) {
    return "that joint has no left and right to swap";
  }
  return {};
}

}  // namespace

std::string_view kind_name(TrackCorrection::Kind kind) {
  return kCorrectionKinds.at(static_cast<std::size_t>(kind));
}

std::optional<TrackCorrection::Kind> correction_kind_named(std::string_view name) {
  const auto* found = std::ranges::find(kCorrectionKinds, name);
  return found == kCorrectionKinds.end()
             ? std::nullopt
             : std::optional(static_cast<TrackCorrection::Kind>(found - kCorrectionKinds.begin()));
}

std::string where_is(const TrackCorrection& correction) {
  return correction.where.empty() ? fmt::format("The correction of {} in frame {}",
                                                joint_name(correction.joint), correction.frame)
                                  : correction.where;
}

void check_corrections(std::span<const TrackCorrection> corrections) {
  constexpr std::int64_t kMaxCovered = std::int64_t{kJointCount} * kMaxFrames;
  std::int64_t covered = 0;
  for (int count = 0; const TrackCorrection& correction : corrections) {
    if (correction.frame < 0 || correction.last() >= kMaxFrames) {
      throw input_error("{}: a frame is a whole number from 0 to {}.", where_is(correction),
                        kMaxFrames - 1);
    }
    if (const std::string_view fault = fault_of(correction); !fault.empty()) {
      throw input_error("{}: {}.", where_is(correction), fault);
    }
    covered += correction.last() - correction.frame + 1;
    if (++count > kMaxCorrections || covered > kMaxCovered) {
      throw input_error("{}: a recording takes up to {} corrections, of {} frames in all.",
                        where_is(correction), kMaxCorrections, kMaxCovered);
    }
  }
}

void check_places(std::span<const TrackCorrection> corrections, Point picture_size) {
  constexpr double kReach = 0.6;  // From the middle. A joint may lie just beyond the edge.
  for (const TrackCorrection& correction : corrections) {
    const Point off = correction.position - picture_size / 2;
    if (std::abs(off.x) > kReach * picture_size.x || std::abs(off.y) > kReach * picture_size.y) {
      throw input_error(
          "{}: {:g}, {:g} lies outside the picture, which is {} by {} pixels. Give pixels from the "
          "top left, or mark the joint as hidden.",
          where_is(correction), correction.position.x, correction.position.y, picture_size.x,
          picture_size.y);
    }
  }
}

std::vector<TrackCorrection> flipped(std::vector<TrackCorrection> corrections, double width_px) {
  for (TrackCorrection& correction : corrections) {
    correction.joint = opposite(correction.joint);
    correction.position.x = std::round(1e6 * (width_px - 1 - correction.position.x)) / 1e6;
  }
  return corrections;
}

}  // namespace kinfant
