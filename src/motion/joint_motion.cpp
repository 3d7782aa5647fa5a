#include "motion/joint_motion.h"

#include <algorithm>

namespace kinfant {
namespace {

constexpr double kSlowHz = 1.5;

double rate_of(const JointSpectrum& spectrum, double step_hz) {
  return 2 * static_cast<double>(spectrum.power.size() - 1) * step_hz;
}

LowPass band_up_to(double pass_hz, double rate_hz) {
  constexpr double kMaxShareOfRate = 0.45;  // A filter must stop below half the rate.
  const double stop_hz = std::min(kStopToPassRatio * pass_hz, kMaxShareOfRate * rate_hz);
  return {.pass_hz = stop_hz / kStopToPassRatio, .stop_hz = stop_hz};
}

// The mean square that noise alone gives a derivative.
double noise_power(const JointSpectrum& spectrum, double step_hz, LowPass band, int order) {
  double sum = 0;
  for (int k = 0; k < std::ssize(spectrum.noise); ++k) {
    const double gain =
        band.gain(k * step_hz) * std::pow(2 * std::numbers::pi * k * step_hz, order);
    sum += spectrum.noise[k] * gain * gain * step_hz;
  }
  return sum;
}

std::vector<double> local_power(std::span<const Point> values, double rate_hz, double window_s) {
  std::vector<double> squares(values.size());
  std::ranges::transform(values, squares.begin(), [](Point value) { return dot(value, value); });
  return moving_mean(squares, static_cast<int>(std::lround(window_s * rate_hz / 2)));
}

}  // namespace

LowPass movement_band(const JointSpectrum& spectrum, double step_hz) {
  constexpr double kSmoothingHz = 0.5;
  constexpr double kMinRatio = 2;  // Where movement and noise have equal power.
  const int reach = static_cast<int>(kSmoothingHz / step_hz);
  const std::vector<double> power = moving_mean(spectrum.power, reach);
  const std::vector<double> noise = moving_mean(spectrum.noise, reach);
  double pass_hz = kSlowHz;
  for (int k = 0; k < std::ssize(power) && (k - 1) * step_hz < kMaxMovementHz; ++k) {
    if (power[k] > kMinRatio * noise[k]) {
      pass_hz = std::clamp(k * step_hz, kSlowHz, kMaxMovementHz);
    }
  }
  return band_up_to(pass_hz, rate_of(spectrum, step_hz));
}

bool above_noise(const JointSpectrum& spectrum, int k) {
  // The first term allows for error in the noise floor, the second for chance in few windows.
  const double min_ratio = 3 + 10 / std::sqrt(spectrum.window_count);
  return spectrum.power[k] > min_ratio * spectrum.noise[k];
}

bool moves(const JointSpectrum& spectrum, double step_hz) {
  // Less than this is a tracker's slow drift, however clean the rest of its track.
  constexpr double kMinRms = 0.004;  // Trunk lengths: under a millimetre.
  constexpr double kMinRmsSpeed = 0.01;
  constexpr double kTopHz = kStopToPassRatio * kMaxMovementHz;
  double variance = 0;
  double speed_variance = 0;
  for (int k = 0; k < std::ssize(spectrum.power) && k * step_hz < kTopHz; ++k) {
    if (above_noise(spectrum, k)) {
      const double excess = (spectrum.power[k] - spectrum.noise[k]) * step_hz;
      variance += excess;
      speed_variance += excess * std::pow(2 * std::numbers::pi * k * step_hz, 2);
    }
  }
  return variance > kMinRms * kMinRms && speed_variance > kMinRmsSpeed * kMinRmsSpeed;
}

std::vector<Point> denoised_derivative(std::span<const Point> path, const JointSpectrum& spectrum,
                                       double step_hz, LowPass band, int order) {
  const double rate_hz = rate_of(spectrum, step_hz);
  std::vector<Point> values = differentiate(path, rate_hz, band, order);
  const std::vector<double> power = local_power(values, rate_hz, 1);
  const double noise = noise_power(spectrum, step_hz, band, order);
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = (power[i] > noise ? std::sqrt(1 - noise / power[i]) : 0) * values[i];
  }
  return values;
}

std::vector<bool> moving_frames(std::span<const Point> path, const JointSpectrum& spectrum,
                                double step_hz, double min_speed) {
  // A second's power says whether there is movement: noise alone reaches five times its mean in
  // about one second of 10,000. A quarter of a second's says when it starts and stops.
  constexpr double kSureRatio = 5;
  constexpr double kOnsetRatio = 2;
  const double rate_hz = rate_of(spectrum, step_hz);
  std::vector<bool> moving(path.size(), false);
  // Slow movement stands out better in a narrow band, which lets less noise through.
  for (const LowPass band : {movement_band(spectrum, step_hz), band_up_to(kSlowHz, rate_hz)}) {
    const std::vector<Point> velocity = differentiate(path, rate_hz, band, 1);
    const std::vector<double> sure = local_power(velocity, rate_hz, 1);
    const std::vector<double> onset = local_power(velocity, rate_hz, 0.25);
    const double noise = noise_power(spectrum, step_hz, band, 1);
    for (std::size_t i = 0; i < path.size(); ++i) {
      moving[i] = moving[i] || (sure[i] > kSureRatio * noise &&
                                onset[i] > std::max(kOnsetRatio * noise, min_speed * min_speed));
    }
  }
  return moving;
}

}  // namespace kinfant
