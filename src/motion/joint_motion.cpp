#include "motion/joint_motion.h"

#include <algorithm>
#include <functional>
#include <optional>

namespace kinfant::motion {
namespace {

constexpr double kSlowHz = 1.5;
constexpr double kEvenRatio = 2;  // Of power to noise, where movement and noise have equal power.

double rate_of(const JointSpectrum& spectrum, double step_hz) {
  return 2 * static_cast<double>(spectrum.power.size() - 1) * step_hz;
}

numeric::LowPass band_up_to(double pass_hz, double rate_hz) {
  constexpr double kMaxShareOfRate = 0.45;  // A filter must stop below half the rate.
  const double stop_hz = std::min(kStopToPassRatio * pass_hz, kMaxShareOfRate * rate_hz);
  return {.pass_hz = stop_hz / kStopToPassRatio, .stop_hz = stop_hz};
}

// The mean square that noise alone gives a derivative within `band`, but above the band `below`.
double noise_power(const JointSpectrum& spectrum, double step_hz, int order, numeric::LowPass band,
                   std::optional<numeric::LowPass> below = {}) {
  double sum = 0;
  for (int k = 0; k < std::ssize(spectrum.noise); ++k) {
    const double hz = k * step_hz;
    const double gain = (band.gain(hz) - (below ? below->gain(hz) : 0)) *
                        std::pow(2 * std::numbers::pi * hz, order);
    sum += spectrum.noise[k] * gain * gain * step_hz;
  }
  return sum;
}

std::vector<double> local_power(std::span<const Point> values, double rate_hz, double window_s) {
  std::vector<double> squares(values.size());
  std::ranges::transform(values, squares.begin(), [](Point value) { return dot(value, value); });
  return numeric::moving_mean(squares, static_cast<int>(std::lround(window_s * rate_hz / 2)));
}

// Per frequency up to kMaxMovementHz, the power over the noise, both smoothed.
std::vector<double> noise_ratios(const JointSpectrum& spectrum, double step_hz) {
  constexpr double kSmoothingHz = 0.5;
  const int reach = static_cast<int>(kSmoothingHz / step_hz);
  const std::vector<double> power = numeric::moving_mean(spectrum.power, reach);
  const std::vector<double> noise = numeric::moving_mean(spectrum.noise, reach);
  std::vector<double> ratios;
  for (int k = 0; k < std::ssize(power) && (k - 1) * step_hz < kMaxMovementHz; ++k) {
    ratios.push_back(power[k] > 0 ? power[k] / noise[k] : 0);
  }
  return ratios;
}

// Movement is looked for wherever there is any sign of it.
numeric::LowPass detection_band(const JointSpectrum& spectrum, double step_hz) {
  const std::vector<double> ratios = noise_ratios(spectrum, step_hz);
  double pass_hz = kSlowHz;
  for (int k = 0; k < std::ssize(ratios); ++k) {
    if (ratios[k] > kEvenRatio) {
      pass_hz = std::clamp(k * step_hz, kSlowHz, kMaxMovementHz);
    }
  }
  return band_up_to(pass_hz, rate_of(spectrum, step_hz));
}

}  // namespace

// The highest frequency above a threshold leaps when a bump of the spectrum crosses it. This is its
// mean over all thresholds from two thirds to one and a half times kEvenRatio.
numeric::LowPass movement_band(const JointSpectrum& spectrum, double step_hz) {
  constexpr double kSpread = 1.5;
  const std::vector<double> ratios = noise_ratios(spectrum, step_hz);
  double highest = 0;
  double pass_hz = 0;
  for (auto k = std::ssize(ratios) - 1; k > 0; --k) {
    highest = std::fmax(highest, ratios[k]);
    const double share = 0.5 + std::log(highest / kEvenRatio) / (2 * std::log(kSpread));
    pass_hz += step_hz * (k * step_hz <= kSlowHz ? 1 : std::clamp(share, 0.0, 1.0));
  }
  return band_up_to(std::clamp(pass_hz, kSlowHz, kMaxMovementHz), rate_of(spectrum, step_hz));
}

double noise_rms(const JointSpectrum& spectrum, double step_hz, int order, double pass_hz) {
  return std::sqrt(
      noise_power(spectrum, step_hz, order, band_up_to(pass_hz, rate_of(spectrum, step_hz))));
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

// One band for the whole recording would either cut the kicks short or fill the rests with noise,
// and the mean speed would leap with the choice. The gain is a non-negative garrote on blocks of
// time and frequency: continuous, nothing for noise, and next to 1 for clear movement.
std::vector<Point> denoised_derivative(std::span<const Point> path, const JointSpectrum& spectrum,
                                       double step_hz, int order) {
  constexpr double kThreshold = 1.5;  // Times the noise's mean power.
  const double rate_hz = rate_of(spectrum, step_hz);
  const numeric::LowPass whole = band_up_to(kMaxMovementHz, rate_hz);
  const int margin = numeric::derivative_margin(rate_hz, whole);
  std::vector<Point> sum(path.size(), Point{0, 0});
  std::vector<Point> slower = sum;
  std::optional<numeric::LowPass> below;
  for (const double pass_hz : {kSlowHz, 2 * kSlowHz, kMaxMovementHz}) {
    const numeric::LowPass band = band_up_to(pass_hz, rate_hz);
    std::vector<Point> values = numeric::differentiate(path, rate_hz, band, order, margin);
    std::vector<Point> octave(path.size());
    std::ranges::transform(values, slower, octave.begin(), std::minus());
    const std::vector<double> power = local_power(octave, rate_hz, 1);
    const double least = kThreshold * noise_power(spectrum, step_hz, order, band, below);
    for (std::size_t i = 0; i < sum.size(); ++i) {
      sum[i] = sum[i] + (power[i] > least ? 1 - std::pow(least / power[i], 2) : 0) * octave[i];
    }
    slower = std::move(values);
    below = band;
  }
  return sum;
}

std::vector<double> movement_flags(std::span<const Point> path, const JointSpectrum& spectrum,
                                   double step_hz, double min_speed) {
  // A second's power says whether there is movement: noise alone reaches five times its mean in
  // about one second of 10,000. A quarter of a second's says when it starts and stops.
  constexpr double kSureRatio = 5;
  constexpr double kOnsetRatio = 2;
  const double rate_hz = rate_of(spectrum, step_hz);
  std::vector<double> flags(path.size(), kMissing);
  // Slow movement stands out better in a narrow band, which lets less noise through.
  for (const numeric::LowPass band :
       {detection_band(spectrum, step_hz), band_up_to(kSlowHz, rate_hz)}) {
    const std::vector<Point> velocity = numeric::differentiate(path, rate_hz, band, 1);
    const std::vector<double> sure = local_power(velocity, rate_hz, 1);
    const std::vector<double> onset = local_power(velocity, rate_hz, 0.25);
    const double noise = noise_power(spectrum, step_hz, 1, band);
    const double least = std::max(kOnsetRatio * noise, min_speed * min_speed);
    for (std::size_t i = 0; i < path.size(); ++i) {
      if (velocity[i].present()) {
        flags[i] = flags[i] == 1 || (sure[i] > kSureRatio * noise && onset[i] > least) ? 1 : 0;
      }
    }
  }
  return flags;
}

std::vector<bool> moving_frames(std::span<const Point> path, const JointSpectrum& spectrum,
                                double step_hz, double min_speed) {
  const std::vector<double> flags = movement_flags(path, spectrum, step_hz, min_speed);
  std::vector<bool> moving(flags.size());
  std::transform(flags.begin(), flags.end(), moving.begin(), [](double flag) { return flag == 1; });
  return moving;
}

}  // namespace kinfant::motion
