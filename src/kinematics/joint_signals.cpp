#include "kinematics/joint_signals.h"

#include <algorithm>

#include "motion/joint_motion.h"
#include "numeric/statistics.h"

namespace kinfant {
namespace {

// A measure needs three seconds of its own data, and also a quarter of the usable time or half a
// minute: less would describe the moments in which the joint happened to show.
constexpr double kMinS = 3;
constexpr double kMinShare = 0.25;
constexpr double kAlwaysEnoughS = 30;

std::vector<double> lengths_of(std::span<const Point> values) {
  std::vector<double> lengths(values.size());
  std::ranges::transform(values, lengths.begin(), [](Point value) { return norm(value); });
  return lengths;
}

JointSignals unmeasured(std::size_t frame_count, std::size_t bin_count) {
  const std::vector<double> none(frame_count, kMissing);
  const std::vector<double> no_power(bin_count, kMissing);
  return {.position = std::vector<Point>(frame_count),
          .velocity = std::vector<Point>(frame_count),
          .speed = none,
          .acceleration = none,
          .moving = none,
          .spectrum = {.power = no_power, .noise = no_power}};
}

JointSignals joint_signals(std::span<const Point> path, const JointSpectrum& spectrum,
                           const BodySignals& body) {
  if (spectrum.window_count == 0 || std::ranges::count_if(path, &Point::present) < body.min_count) {
    return unmeasured(path.size(), spectrum.power.size());
  }
  const LowPass band = movement_band(spectrum, body.step_hz);
  JointSignals signals{
      .position = low_pass(path, body.rate_hz, band),
      .velocity = denoised_derivative(path, spectrum, body.step_hz, 1),
      .acceleration = lengths_of(denoised_derivative(path, spectrum, body.step_hz, 2)),
      .moving = movement_flags(path, spectrum, body.step_hz, kMinMovingSpeed),
      .spectrum = spectrum,
      .bandwidth_hz = band.pass_hz,
      .moves = moves(spectrum, body.step_hz)};
  signals.speed = lengths_of(signals.velocity);
  return signals;
}

}  // namespace

std::span<const double> BodySignals::if_enough(std::span<const double> values) const {
  return count_present(values) >= min_count ? values : std::span<const double>();
}

BodySignals body_signals(const PoseTrack& body) {
  const NoiseFloor floor = estimate_noise_floor(body);
  BodySignals signals{.rate_hz = body.frame_count() > 1 ? 1 / body.median_step_s() : 1,
                      .step_hz = floor.step_hz,
                      .noise_spectrum = floor.typical,
                      .noise_rms = floor.rms};
  for (int frame = 0; frame < body.frame_count(); ++frame) {
    signals.seen_count += std::ranges::any_of(body.pose(frame), &Keypoint::present) ? 1 : 0;
  }
  signals.min_count = static_cast<int>(std::clamp(
      kMinShare * signals.seen_count, kMinS * signals.rate_hz, kAlwaysEnoughS * signals.rate_hz));
  for (std::size_t j = 0; j < kMovingJoints.size(); ++j) {
    signals.joints[j] = joint_signals(joint_path(body, kMovingJoints[j]), floor.joints[j], signals);
  }
  return signals;
}

}  // namespace kinfant
