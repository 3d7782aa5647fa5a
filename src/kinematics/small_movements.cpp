#include "kinematics/small_movements.h"

#include <algorithm>
#include <numeric>

#include "motion/joint_motion.h"
#include "numeric/spectrum.h"
#include "numeric/square.h"
#include "numeric/statistics.h"

namespace kinfant::kinematics {
namespace {

constexpr double kVarietyWindowS = 2;
// Directions are counted in spans of half a second, about one stroke of a large movement. Over a
// whole window, a lively infant's large strokes go every way too.
constexpr std::size_t kSpansInWindow = 4;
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

// Noise is its RMS speed up to this frequency. A step must exceed a multiple of it, or noise would
// turn the slow ends of a large movement into small steps in every direction.
constexpr double kSmallMovementHz = 3;
constexpr double kNoiseMultiple = 3;
// With more, an infant who makes small movements would score like one who does not.
constexpr double kMaxNoiseSpeed = 0.15;
constexpr double kErrorAtMaxNoise = 0.15;  // Noise hides steps, and so lowers a score.

// At a lower rate, small movements lie in the band from which the noise is read, and pass for it.
constexpr double kLeastRateHz = 23;

/// One frame's step, shared between the two nearest directions.
struct SmallStep {
  int direction = 0;
  double towards_next = 0;
  double weight = 0;
  double large = kMissing;  // From 0 to 1; NaN where the joint is not seen.
};

std::vector<SmallStep> small_steps_of(const JointSignals& joint, double noise_speed) {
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
      step.weight = kIsStep(joint.speed[i] - kNoiseMultiple * noise_speed) * (1 - step.large);
    }
  }
  return steps;
}

/// The effective number of directions, from one to all, as a share.
double variety_in_span(std::span<const SmallStep> steps) {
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
  return kEnoughSteps(small / seen) * std::expm1(entropy) / (kDirections - 1);
}

double variety_in_window(std::span<const SmallStep> steps) {
  constexpr std::size_t kHalves = 2 * kSpansInWindow;  // The spans overlap by half.
  std::array<double, kHalves - 1> spans{};
  for (std::size_t i = 0; i < spans.size(); ++i) {
    const std::size_t first = i * steps.size() / kHalves;
    spans[i] = variety_in_span(steps.subspan(first, (i + 2) * steps.size() / kHalves - first));
  }
  return 2 * numeric::count_present(spans) > std::ssize(spans) ? numeric::mean(spans) : kMissing;
}

}  // namespace

double noise_speed_of(const JointSignals& joint, const BodySignals& body) {
  return std::isfinite(joint.bandwidth_hz)
             ? motion::noise_rms(joint.spectrum, body.step_hz, 1, kSmallMovementHz)
             : kMissing;
}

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
    const double noise_speed = noise_speed_of(joint, body);
    if (noise_speed <= kMaxNoiseSpeed && body.rate_hz >= kLeastRateHz) {
      variety.noise_errors[index] =
          kErrorAtMaxNoise * numeric::square(noise_speed / kMaxNoiseSpeed);
      const std::vector<SmallStep> steps = small_steps_of(joint, noise_speed);
      std::ranges::transform(variety.windows, scores.begin(), [&](numeric::Run window) {
        return variety_in_window(window.of<SmallStep>(steps));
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
