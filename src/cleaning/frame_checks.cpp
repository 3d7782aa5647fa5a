#include "cleaning/frame_checks.h"

#include <algorithm>

#include "cleaning/body_track.h"
#include "cleaning/sightings.h"
#include "cleaning/trunk.h"
#include "numeric/filter.h"
#include "numeric/statistics.h"
#include "subject/build.h"

// Lengths are in trunk lengths. The fixed limits are wide: of SyRIP's photographs of supine
// infants, they refuse only those taken from far to the side or from the feet.

namespace kinfant::cleaning {
namespace {

using enum Joint;

constexpr double kMaxWidth = 1.5;      // Of shoulders or hips.
constexpr double kMaxSlant = 0.75;     // How much nearer the head one of the pair may be.
constexpr double kMinMeanBone = 0.15;  // Of the limbs' bones.
constexpr double kMaxMeanBone = 1.15;
constexpr double kMinWidth = 0.2;  // The mean of shoulders and hips.
constexpr double kReversedWidth = -0.1;

// Shoulders look this much narrower when the infant has rolled by about 55 degrees.
constexpr double kRolledWidthRatio = 0.55;

// A median over this long either way rids the trunk of single wrong frames.
constexpr double kSteadyReachS = 0.25;

double mean_bone(const PoseTrack& track, int frame, const Trunk& trunk) {
  std::array<double, 2 * kLimbs.size()> bones{};
  for (std::size_t i = 0; i < kLimbs.size(); ++i) {
    const Point middle = track.position(frame, kLimbs[i].middle);
    bones[2 * i] = distance(middle, track.position(frame, kLimbs[i].proximal));
    bones[2 * i + 1] = distance(middle, track.position(frame, kLimbs[i].distal));
  }
  return numeric::count_present(bones) >= 4 ? numeric::mean(bones) / trunk.length() : kMissing;
}

// One wrong point proves little, since faces are often blurred or turned away.
bool head_astray(const PoseTrack& track, int frame, const Trunk& trunk) {
  const auto astray = [&](Joint joint) {
    return trunk.headward(track.position(frame, joint) - trunk.centre) < 0;
  };
  return std::ranges::count_if(
             std::array{kNose, kLeftEye, kRightEye, kLeftEar, kRightEar, kHead, kNeck}, astray) >=
         2;
}

bool misshapen(const PoseTrack& track, int frame, const Trunk& trunk) {
  const auto distorted = [&trunk](Point line) {
    return std::abs(trunk.leftward(line)) > kMaxWidth || std::abs(trunk.headward(line)) > kMaxSlant;
  };
  const double bone = mean_bone(track, frame, trunk);

  return !std::isnormal(trunk.length()) || distorted(trunk.shoulders) || distorted(trunk.hips) ||
         bone < kMinMeanBone || bone > kMaxMeanBone || head_astray(track, frame, trunk);
}

// What one frame shows by itself.
Fault check_pose(const PoseTrack& track, int frame) {
  if (!infant_seen(track, frame)) {
    return Fault::kNoInfant;
  }
  const Trunk trunk = trunk_in(track, frame);
  if (!trunk.axis.present()) {
    return Fault::kOutOfView;
  }
  if (misshapen(track, frame, trunk)) {
    return Fault::kMisshapen;
  }
  const double shoulders = trunk.leftward(trunk.shoulders);
  const double hips = trunk.leftward(trunk.hips);
  if (std::fmin(shoulders, hips) < kReversedWidth && std::fmax(shoulders, hips) > kMinWidth) {
    return Fault::kTwisted;
  }
  const double width = numeric::mean(std::array{shoulders, hips});
  if (width < -kMinWidth) {
    return Fault::kProne;
  }
  // Hips alone can be this narrow in a skeleton that puts them at the joints' centres.
  return width < kMinWidth && trunk.shoulders.present() ? Fault::kOnSide : Fault::kNone;
}

// `measure(frame)` for the frames without a fault, and NaN for the others.
template <typename Measure>
std::vector<double> of_sound_frames(std::span<const Fault> faults, Measure measure) {
  std::vector<double> values(faults.size(), kMissing);
  for (int frame = 0; frame < std::ssize(faults); ++frame) {
    if (faults[frame] == Fault::kNone) {
      values[frame] = measure(frame);
    }
  }
  return values;
}

std::vector<Fault> find_adults(const PoseTrack& track, std::vector<Fault> faults) {
  const std::vector<bool> adult = subject::unmistakably_adult(
      track, of_sound_frames(faults, [&](int frame) { return trunk_in(track, frame).length(); }));
  return with_fault(std::move(faults), Fault::kAdult, [&](int frame) { return adult[frame]; });
}

// Against the recording's own shoulders: much narrower is a roll, and much wider is a trunk
// foreshortened by being propped up.
std::vector<Fault> find_rolls(const PoseTrack& track, std::vector<Fault> faults) {
  constexpr double kProppedWidthRatio = 1.6;
  const std::vector<double> widths = of_sound_frames(faults, [&](int frame) {
    const Trunk trunk = trunk_in(track, frame);
    return trunk.leftward(trunk.shoulders);
  });
  const std::vector<double> steady = numeric::moving_median(track.times_s(), widths, kSteadyReachS);
  const double flat = numeric::quantile(widths, 0.75);
  faults = with_fault(std::move(faults), Fault::kOnSide,
                      [&](int frame) { return steady[frame] < kRolledWidthRatio * flat; });
  return with_fault(std::move(faults), Fault::kCarried,
                    [&](int frame) { return steady[frame] > kProppedWidthRatio * flat; });
}

struct TrunkChange {
  double shift = 0;
  double scale_ratio = 0;
  double turn_deg = 0;
};

bool exceeds(const Trunk& a, const Trunk& b, TrunkChange limit) {
  const auto [shorter, longer] = std::minmax({a.length(), b.length()});
  return distance(a.centre, b.centre) > limit.shift * longer ||
         longer > limit.scale_ratio * shorter ||
         dot(a.axis, b.axis) < std::cos(to_radians(limit.turn_deg)) * shorter * longer;
}

// No camera or infant moves this far from one frame to the next.
std::vector<Fault> find_body_jumps(const PoseTrack& track, std::vector<Fault> faults) {
  constexpr TrunkChange kJump{.shift = 0.5, .scale_ratio = 1.4, .turn_deg = 35};
  int previous = -1;
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    if (faults[frame] != Fault::kNone) {
      continue;
    }
    if (previous >= 0 && track.time_s(frame) - track.time_s(previous) <= kMaxBridgedS &&
        exceeds(trunk_in(track, previous), trunk_in(track, frame), kJump)) {
      faults[previous] = faults[frame] = Fault::kJumped;
    }
    previous = frame;
  }
  return faults;
}

// Poses cannot tell a moved infant from a moved camera. A hand-held camera does not move this far
// within a second, and a young infant does not by itself.
std::vector<Fault> find_carrying(const PoseTrack& track, std::vector<Fault> faults) {
  constexpr TrunkChange kCarried{.shift = 1, .scale_ratio = 1.5, .turn_deg = 50};
  constexpr double kWithinS = 1;
  const auto steady = [&](Point Trunk::* part, double Point::* coordinate) {
    const auto value = [&](int frame) { return trunk_in(track, frame).*part.*coordinate; };
    return numeric::moving_median(track.times_s(), of_sound_frames(faults, value), kSteadyReachS);
  };
  const std::array parts = {steady(&Trunk::centre, &Point::x), steady(&Trunk::centre, &Point::y),
                            steady(&Trunk::axis, &Point::x), steady(&Trunk::axis, &Point::y)};
  const auto trunk_at = [&parts](int i) {
    return Trunk{.centre = {parts[0][i], parts[1][i]}, .axis = {parts[2][i], parts[3][i]}};
  };
  std::vector<Stretch> carried;
  for (int frame = 0, earlier = 0, jump = -1; frame < track.frame_count(); ++frame) {
    while (track.time_s(frame) - track.time_s(earlier) > kWithinS) {
      ++earlier;
    }
    jump = faults[frame] == Fault::kJumped ? frame : jump;
    if (jump < earlier && exceeds(trunk_at(earlier), trunk_at(frame), kCarried)) {
      carried.push_back({track.time_s(earlier), track.time_s(frame)});
    }
  }
  const std::vector<bool> inside = within(unite(std::move(carried)), track.times_s());
  return with_fault(std::move(faults), Fault::kCarried, [&](int frame) { return inside[frame]; });
}

}  // namespace

std::vector<Fault> check_frames(const PoseTrack& track) {
  std::vector<Fault> faults(track.frame_count());
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    faults[frame] = check_pose(track, frame);
  }
  // The trunk's shape has to be seen whole before three of its joints can stand for it.
  const std::vector<double> whole =
      of_sound_frames(faults, [&](int frame) { return trunk_in(track, frame).whole(); });
  if (!(numeric::mean(whole) > 0)) {
    return with_fault(std::move(faults), Fault::kOutOfView, [](int) { return true; });
  }
  faults = find_adults(track, std::move(faults));
  faults = find_body_jumps(track, std::move(faults));
  faults = find_rolls(track, std::move(faults));
  return find_carrying(track, std::move(faults));
}

}  // namespace kinfant::cleaning
