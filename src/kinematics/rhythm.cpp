#include "kinematics/rhythm.h"

#include <algorithm>

#include "motion/joint_motion.h"
#include "numeric/spectrum.h"
#include "numeric/statistics.h"

namespace kinfant {
namespace {

// A movement at the top of the band spreads this far beyond it in the spectrum.
constexpr double kTopHz = kMaxMovementHz + 0.4;

// Up to a constant factor, and without the noise.
double velocity_power(const JointSpectrum& spectrum, int k) {
  return std::max(spectrum.power[k] - spectrum.noise[k], 0.0) * k * k;
}

// Where the parabola through three values has its top, in steps from the middle one.
double top_offset(double before, double middle, double after) {
  return std::clamp((after - before) / (2 * (2 * middle - before - after)), -0.5, 0.5);
}

}  // namespace

// The spectrum of a real infant's position is nearly always highest at the lowest frequency that
// the window resolves, which says nothing about the infant. That of the velocity has a true peak.
double peak_frequency_hz(const JointSignals& joint, const BodySignals& body) {
  const JointSpectrum& spectrum = joint.spectrum;
  const std::vector<double>& power = spectrum.power;
  const auto height = [&spectrum](int k) { return velocity_power(spectrum, k); };
  int peak = 0;
  for (int k = 1; joint.moves && k + 1 < std::ssize(power) && k * body.step_hz <= kTopHz; ++k) {
    if (above_noise(spectrum, k) && height(k) > height(peak)) {
      peak = k;
    }
  }
  if (peak == 0) {
    return kMissing;
  }
  // Weighting by frequency pulls a slow rhythm's peak upwards, so a peak of the position's spectrum
  // just below it is the better estimate.
  constexpr double kMaxPullHz = 0.12;
  for (int k = peak; k > 0 && (peak - k) * body.step_hz <= kMaxPullHz; --k) {
    if (power[k] > power[k - 1] && power[k] >= power[k + 1]) {
      return (k + top_offset(power[k - 1], power[k], power[k + 1])) * body.step_hz;
    }
  }
  return (peak + top_offset(height(peak - 1), height(peak), height(peak + 1))) * body.step_hz;
}

double median_frequency_hz(const JointSignals& joint, const BodySignals& body) {
  if (!joint.moves) {
    return kMissing;
  }
  const JointSpectrum& spectrum = joint.spectrum;
  const double top_hz = joint.bandwidth_hz + kTopHz - kMaxMovementHz;
  std::vector<double> cumulative = {0};
  for (int k = 1; k < std::ssize(spectrum.power) && k * body.step_hz <= top_hz; ++k) {
    cumulative.push_back(cumulative.back() + velocity_power(spectrum, k));
  }
  const double half = cumulative.back() / 2;
  if (half <= 0) {
    return kMissing;
  }
  const auto above = std::ranges::lower_bound(cumulative, half);
  const double overshoot = (*above - half) / (*above - *(above - 1));
  return (static_cast<double>(above - cumulative.begin()) + 0.5 - overshoot) * body.step_hz;
}

double smoothness(const JointSignals& joint, const BodySignals& body) {
  constexpr double kWindowS = 2;
  if (!joint.moves) {
    return kMissing;
  }
  const int size = static_cast<int>(std::lround(kWindowS * body.rate_hz));
  std::vector<Run> windows = overlapping_windows(present_runs(joint.velocity), size, size);
  std::erase_if(windows, [&](Run window) { return mean(window.of<double>(joint.moving)) < 0.5; });
  return mean(spectral_arc_lengths(joint.speed, windows, body.rate_hz, kMaxMovementHz));
}

}  // namespace kinfant
