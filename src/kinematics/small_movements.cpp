#include "kinematics/small_movements.h"

#include <algorithm>
#include <numeric>

#include "motion/joint_motion.h"
#include "numeric/spectrum.h"
#include "numeric/statistics.h"

namespace kinfant::kinematics {
namespace {

constexpr double kVarietyWindowS = 50.0 / 30;
constexpr int kDirections = 8;

// Speeds are in trunk lengths a second. Every limit is a ramp, so that a score does not leap when a
// tracker moves a step across one.
struct Ramp {
  double from;
  double to;

  double operator()(double value) const {
    return std::clamp((value - from) / (to - from), 0.0, 1.0);
  }
};

constexpr Ramp kIsStep{0.08, 0.16};
constexpr Ramp kIsLarge{1.0, 1.4};
constexpr Ramp kEnoughSteps{0.1, 0.4};  // Of a window's frames.
constexpr double kMaxLargeShare = 0.5;
constexpr double kMinSeenShare = 0.8;

// With more noise than this up to that frequency, most small steps would be lost in it, and an
// infant who makes them would score like one who does not.
constexpr double kMaxNoiseSpeed = 0.3;
constexpr double kSmallMovementHz = 3;

/// One frame's step, shared between the two nearest directions.
struct SmallStep {
  int direction = 0;
  double towards_next = 0;
  double weight = 0;
  double large = kMissing;  // From 0 to 1; NaN where the joint is not seen.
};

std::vector<SmallStep> small_steps_of(const JointSignals& joint) {
  std::vector<SmallStep> steps(joint.speed.size());
  for (std::size_t i = 0; i < steps.size(); ++i) {
    SmallStep& step = steps[i];
    step.large = kIsLarge(joint.speed[i]);
    if (joint.moving[i] == 1 && step.large < 1) {
      const Point velocity = joint.velocity[i];
      const double turn =
          kDirections * (1 + std::atan2(velocity.y, velocity.x) / (2 * std::numbers::pi));
      step.direction = static_cast<int>(turn) % kDirections;
      step.towards_next = turn - std::floor(turn);
      step.weight = kIsStep(joint.speed[i]) * (1 - step.large);
    }
  }
  return steps;
}

double variety_of(std::span<const SmallStep> steps) {
  std::array<double, kDirections> counts{};
  double seen = 0;
  double large = 0;
  for (const SmallStep& step : steps) {
    if (std::isfinite(step.large)) {
      ++seen;
      large += step.large;
      counts[step.direction] += step.weight * (1 - step.towards_next);
      counts[(step.direction + 1) % kDirections] += step.weight * step.towards_next;
    }
  }
  if (seen < kMinSeenShare * static_cast<double>(steps.size()) || large > kMaxLargeShare * seen) {
    return kMissing;
  }
  const double small = std::reduce(counts.begin(), counts.end());
  double entropy = 0;
  for (const double count : counts) {
    entropy -= count > 0 ? count / small * std::log(count / small) : 0;
  }
  return kEnoughSteps(small / seen) * entropy / std::log(kDirections);
}

}  // namespace

DirectionVariety direction_variety(const BodySignals& body, const BodySignals& ends) {
  const int size = std::max(static_cast<int>(std::lround(kVarietyWindowS * body.rate_hz)), 2);
  const std::vector<numeric::Run> seen =
      numeric::runs_where(static_cast<int>(body.seen.size()), [&](int i) { return body.seen[i]; });
  DirectionVariety variety{.windows = numeric::overlapping_windows(seen, size, size)};
  for (std::size_t index = 0; index < kSmallMovementRegions.size(); ++index) {
    const auto [name, limb, is_end] = kSmallMovementRegions[index];
    const JointSignals& joint = is_end ? ends.distal(limb) : body.middle(limb);
    std::vector<double>& scores = variety.scores[index];
    scores.assign(variety.windows.size(), kMissing);
    // At a low rate the steps of a small movement fall between the frames.
    if (std::isfinite(joint.bandwidth_hz) && body.rate_hz >= 4 * kSmallMovementHz &&
        motion::noise_rms(joint.spectrum, body.step_hz, 1, kSmallMovementHz) <= kMaxNoiseSpeed) {
      const std::vector<SmallStep> steps = small_steps_of(joint);
      std::ranges::transform(variety.windows, scores.begin(), [&](numeric::Run window) {
        return variety_of(window.of<SmallStep>(steps));
      });
    }
  }
  return variety;
}

numeric::Replicates mean_variety(const DirectionVariety& variety, std::size_t region,
                                 const BodySignals& body) {
  const std::vector<double>& scores = variety.scores[region];
  const double frames_per_window = kVarietyWindowS * body.rate_hz / 2;  // They overlap by half.
  return numeric::count_present(scores) * frames_per_window >= body.min_count
             ? body.blocks.mean(variety.windows, scores)
             : body.blocks.constant(kMissing);
}

numeric::Replicates overall_variety(const DirectionVariety& variety, const BodySignals& body) {
  numeric::Replicates sum = body.blocks.constant(0);
  for (std::size_t region = 0; region < kSmallMovementRegions.size(); region += 2) {
    const numeric::Replicates left = mean_variety(variety, region, body);
    const numeric::Replicates right = mean_variety(variety, region + 1, body);
    sum += (std::isnan(left[0]) ? right : left) + (std::isnan(right[0]) ? left : right);
  }
  return sum / static_cast<double>(kSmallMovementRegions.size());
}

bool uses_limb_ends(std::string_view measure) {
  return measure.ends_with(kVarietySuffix) && measure.find("_hip_") == std::string_view::npos;
}

}  // namespace kinfant::kinematics
