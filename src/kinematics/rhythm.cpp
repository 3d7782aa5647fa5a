#include "kinematics/rhythm.h"

#include <algorithm>

#include "motion/joint_motion.h"
#include "numeric/spectrum.h"
#include "numeric/statistics.h"

namespace kinfant {
namespace {

// A movement at the top of the band spreads this far beyond it in the spectrum.
constexpr double kTopHz = kMaxMovementHz + 0.4;

}  // namespace

double peak_frequency_hz(const JointSignals& joint, const BodySignals& body) {
  const std::vector<double>& power = joint.spectrum.power;
  if (!joint.moves) {
    return kMissing;
  }
  int peak = 0;
  for (int k = 1; k + 1 < std::ssize(power) && k * body.step_hz <= kTopHz; ++k) {
    const bool is_peak = power[k] > power[k - 1] && power[k] >= power[k + 1];
    if (is_peak && above_noise(joint.spectrum, k) && (peak == 0 || power[k] > power[peak])) {
      peak = k;
    }
  }
  if (peak == 0) {
    return kMissing;
  }
  // The top of the parabola through the three highest values.
  const double rise = power[peak] - power[peak - 1];
  const double fall = power[peak] - power[peak + 1];
  return (peak + (rise - fall) / (2 * (rise + fall))) * body.step_hz;
}

double median_frequency_hz(const JointSignals& joint, const BodySignals& body) {
  if (!joint.moves) {
    return kMissing;
  }
  const JointSpectrum& spectrum = joint.spectrum;
  const double top_hz = joint.bandwidth_hz + kTopHz - kMaxMovementHz;
  std::vector<double> cumulative = {0};
  for (int k = 1; k < std::ssize(spectrum.power) && k * body.step_hz <= top_hz; ++k) {
    const double excess = std::max(spectrum.power[k] - spectrum.noise[k], 0.0);
    cumulative.push_back(cumulative.back() + excess * k * k);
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
