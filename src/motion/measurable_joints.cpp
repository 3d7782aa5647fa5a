#include "motion/measurable_joints.h"

#include <algorithm>
#include <optional>

#include "motion/gap_dependence.h"
#include "motion/joint_motion.h"
#include "numeric/path_statistics.h"
#include "numeric/statistics.h"

namespace kinfant::motion {
namespace {

using enum Measurability;
using Paths = PerMovingJoint<GappedPath>;
using Verdicts = PerMovingJoint<Measurability>;

// Whether the frames that show both suffice for a measure and a spectrum.
bool seen_enough(const GappedPath& a, const GappedPath& b) {
  const std::vector<numeric::Run> runs = numeric::runs_where(
      static_cast<int>(a.path.size()),
      [&](int frame) { return a.path[frame].present() && b.path[frame].present(); });
  const auto holds_spectrum = [&](numeric::Run run) {
    return run.size() >= std::lround(kMinSpectrumS * a.rate_hz);
  };
  return total_size(runs) >= min_measured_count(a.usable_count, a.rate_hz) &&
         std::ranges::any_of(runs, holds_spectrum);
}

Measurability judge_alone(const Paths& paths, std::size_t j) {
  if (!seen_enough(paths[j], paths[j])) {
    return kSeenTooLittle;
  }
  switch (gap_dependence(paths, j)) {
    case GapDependence::kOnMovement:
      return kLostInMovement;
    case GapDependence::kOther:
      return kMayMoveUnseen;
    case GapDependence::kNone:
      break;
  }
  return kMeasurable;
}

// Whether most of the joint's long gaps are also the other's, and enough to matter.
bool shares_gaps(const GappedPath& joint, const GappedPath& other) {
  int own = 0;
  int shared = 0;
  for (const numeric::Run gap : joint.gaps) {
    for (int frame = gap.begin; frame < gap.end && !joint.path[frame].present(); ++frame) {
      ++own;
      shared += other.path[frame].present() ? 0 : 1;
    }
  }
  return 2 * shared > own && shared > kHarmlessGapShare * joint.usable_count;
}

// Gaps that bias one joint bias its neighbour and its opposite too, if they have the same.
Verdicts with_shared_gaps(const Paths& paths, const Verdicts& alone) {
  Verdicts verdicts = alone;
  for (std::size_t j = 0; j < paths.size(); ++j) {
    for (const std::size_t other :
         {neighbour_of(j), opposite_of(j), opposite_of(neighbour_of(j))}) {
      if (verdicts[j] == kMeasurable && has_biased_gaps(alone[other]) &&
          shares_gaps(paths[j], paths[other])) {
        verdicts[j] = alone[other];
      }
    }
  }
  return verdicts;
}

bool vanishes_repeatedly(const GappedPath& joint) {
  constexpr int kMinGaps = 3;
  std::vector<numeric::Run> gaps = joint.gaps;
  std::erase_if(gaps, [&](numeric::Run gap) { return joint.path[gap.begin].present(); });
  return std::ssize(gaps) >= kMinGaps && total_size(gaps) > kHarmlessGapShare * joint.usable_count;
}

// Only movement that is seen can show that gaps do not depend on movement. A limb that is lost for
// the whole of every kick looks the same as one that lies still.
Verdicts with_unseen_movement(const PoseTrack& body, const Paths& paths, Verdicts verdicts) {
  constexpr double kMinMovingShare = 0.1;
  std::optional<NoiseFloor> floor;
  const auto seen_moving = [&](std::size_t j) {
    if (!floor) {
      floor = estimate_noise_floor(body);
    }
    return numeric::mean(movement_flags(paths[j].path, floor->joints[j], floor->step_hz,
                                        kMinMovingSpeed)) >= kMinMovingShare;
  };
  for (std::size_t j = 0; j < paths.size(); ++j) {
    if (verdicts[j] == kMeasurable && vanishes_repeatedly(paths[j]) && !seen_moving(j) &&
        !seen_moving(neighbour_of(j))) {
      verdicts[j] = kMayMoveUnseen;
    }
  }
  return verdicts;
}

// Of two speeds, or two distances.
bool differ(double a, double b) {
  constexpr double kMaxRatio = 1.4;
  constexpr double kLeastChange = 0.02;
  return std::max(a, b) > kMaxRatio * std::min(a, b) && std::abs(a - b) > kLeastChange;
}

// Whether the opposite joint would lose its measures, or get very different ones, if it were
// measured only in the frames that show `joint`.
bool spoils(const GappedPath& joint, const GappedPath& opposite) {
  if (!seen_enough(joint, opposite)) {
    const auto present = [](const GappedPath& p) {
      return total_size(numeric::present_runs(p.path));
    };
    return present(joint) <= present(opposite);
  }
  std::vector<double> speeds = opposite.speeds;
  std::vector<Point> places = opposite.path;
  for (std::size_t frame = 0; frame < speeds.size(); ++frame) {
    if (!joint.path[frame].present()) {
      speeds[frame] = kMissing;
      places[frame] = {};
    }
  }
  return differ(numeric::mean(speeds), numeric::mean(opposite.speeds)) ||
         differ(numeric::spread_of(places), numeric::spread_of(opposite.path));
}

Verdicts with_sides_compared(const Paths& paths, const Verdicts& alone) {
  Verdicts verdicts = alone;
  for (std::size_t j = 0; j < paths.size(); ++j) {
    if (alone[j] == kMeasurable && alone[opposite_of(j)] == kMeasurable &&
        spoils(paths[j], paths[opposite_of(j)])) {
      verdicts[j] = kNotComparable;
      const std::size_t other = neighbour_of(j);
      if (alone[other] == kMeasurable && shares_gaps(paths[other], paths[j])) {
        verdicts[other] = kNotComparable;
      }
    }
  }
  return verdicts;
}

}  // namespace

// Three seconds, and also a quarter of the usable time or half a minute: less would describe the
// moments in which the joint happened to show.
int min_measured_count(int usable_count, double rate_hz) {
  constexpr double kMinShare = 0.25;
  constexpr double kAlwaysEnoughS = 30;
  return static_cast<int>(
      std::clamp(kMinShare * usable_count, kMinMeasuredS * rate_hz, kAlwaysEnoughS * rate_hz));
}

Verdicts judge_measurability(const PoseTrack& body) {
  Paths paths;
  std::ranges::transform(kMovingJoints, paths.begin(),
                         [&](Joint joint) { return gapped_path(body, joint); });
  Verdicts verdicts{};
  for (std::size_t j = 0; j < paths.size(); ++j) {
    verdicts[j] = judge_alone(paths, j);
  }
  verdicts = with_unseen_movement(body, paths, with_shared_gaps(paths, verdicts));
  return with_sides_compared(paths, verdicts);
}

PoseTrack measurable_track(PoseTrack body, const Verdicts& verdicts) {
  for (std::size_t j = 0; j < kMovingJoints.size(); ++j) {
    const Joint joint = kMovingJoints[j];
    const bool paired = verdicts[opposite_of(j)] == kMeasurable;
    for (int frame = 0; frame < body.frame_count() && body.skeleton().has(joint); ++frame) {
      if (verdicts[j] != kMeasurable ||
          (paired && !body.position(frame, opposite(joint)).present())) {
        body.at(frame, joint) = {};
      }
    }
  }
  return body;
}

}  // namespace kinfant::motion
