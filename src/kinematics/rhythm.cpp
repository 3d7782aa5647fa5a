#include "kinematics/rhythm.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "motion/joint_motion.h"
#include "numeric/spectrum.h"
#include "numeric/statistics.h"

namespace kinfant::kinematics {
namespace {

// A movement at the top of the band spreads this far beyond it in the spectrum.
constexpr double kTopHz = motion::kMaxMovementHz + 0.4;

// Up to a constant factor, and without the noise.
double velocity_power(const motion::JointSpectrum& spectrum, int k) {
  return std::max(spectrum.power[k] - spectrum.noise[k], 0.0) * k * k;
}

// Where the parabola through three values has its top, in steps from the middle one.
double top_offset(double before, double middle, double after) {
  return std::clamp((after - before) / (2 * (2 * middle - before - after)), -0.5, 0.5);
}

// Whether the top at `peak` is a rhythm: higher than chance makes a top on the slopes beside it,
// and clearly higher than any rival, so that another track of the same movement has its top there
// too.
bool is_distinct(const motion::JointSpectrum& spectrum, int peak, double step_hz) {
  constexpr double kMinLobeHz = 0.35;  // The Hann window's own, either way.
  constexpr double kLobeShare = 0.2;   // Of the frequency: an infant's rhythm is not exact.
  constexpr double kFlankHz = 1;
  constexpr double kMinLead = 1.5;
  constexpr double kNormalQuantile = 3.3;  // 1% for the highest of 20 independent frequencies.
  const double lobe_hz = std::max(kMinLobeHz, kLobeShare * peak * step_hz);
  std::array<std::vector<double>, 2> flanks;
  double rival = 0;
  for (int k = 1; k < std::ssize(spectrum.power); ++k) {
    const double beyond_hz = std::abs(k - peak) * step_hz - lobe_hz;
    if (beyond_hz > 0 && beyond_hz <= kFlankHz) {
      flanks[k > peak ? 1 : 0].push_back(spectrum.power[k] * k * k);
    }
    if (beyond_hz > 0 && k * step_hz <= kTopHz && motion::above_noise(spectrum, k)) {
      rival = std::max(rival, velocity_power(spectrum, k));
    }
  }
  // A mean of n windows' powers is gamma distributed. This is Wilson and Hilferty's quantile.
  const double chance = std::pow(1 + kNormalQuantile / (3 * std::sqrt(spectrum.window_count)), 3);
  return velocity_power(spectrum, peak) > kMinLead * rival &&
         spectrum.power[peak] * peak * peak >
             chance * std::fmax(numeric::median(flanks[0]), numeric::median(flanks[1]));
}

// The spectrum of a real infant's position is nearly always highest at the lowest frequency that
// the window resolves, which says nothing about the infant. That of the velocity has a true peak.
// This is its index, or 0 if there is none.
int highest_peak(const motion::JointSpectrum& spectrum, double step_hz) {
  int peak = 0;
  for (int k = 1; k + 1 < std::ssize(spectrum.power) && k * step_hz <= kTopHz; ++k) {
    if (motion::above_noise(spectrum, k) &&
        velocity_power(spectrum, k) > velocity_power(spectrum, peak)) {
      peak = k;
    }
  }
  return peak;
}

double peak_hz(const motion::JointSpectrum& spectrum, double step_hz) {
  const std::vector<double>& power = spectrum.power;
  const int peak = highest_peak(spectrum, step_hz);
  if (peak == 0) {
    return kMissing;
  }
  // Weighting by frequency pulls a slow rhythm's peak upwards, so a peak of the position's spectrum
  // just below it is the better estimate.
  constexpr double kMaxPullHz = 0.12;
  for (int k = peak; k > 0 && (peak - k) * step_hz <= kMaxPullHz; --k) {
    if (power[k] > power[k - 1] && power[k] >= power[k + 1]) {
      return (k + top_offset(power[k - 1], power[k], power[k + 1])) * step_hz;
    }
  }
  const auto height = [&spectrum](int k) { return velocity_power(spectrum, k); };
  return (peak + top_offset(height(peak - 1), height(peak), height(peak + 1))) * step_hz;
}

// The frequency below which `share` of the velocity's power up to `top_hz` lies.
double frequency_at(double share, const motion::JointSpectrum& spectrum, double step_hz,
                    double top_hz) {
  std::vector<double> cumulative = {0};
  for (int k = 1; k < std::ssize(spectrum.power) && k * step_hz <= top_hz; ++k) {
    cumulative.push_back(cumulative.back() + velocity_power(spectrum, k));
  }
  if (!(cumulative.back() > 0)) {
    return kMissing;
  }
  const double power = share * cumulative.back();
  const auto above = std::ranges::lower_bound(cumulative, power);
  const double overshoot = (*above - power) / (*above - *(above - 1));
  return (static_cast<double>(above - cumulative.begin()) + 0.5 - overshoot) * step_hz;
}

template <typename Statistic>
numeric::Replicates of_spectrum(const JointSignals& joint, const BodySignals& body,
                                const Statistic& statistic) {
  numeric::Replicates values = body.blocks.constant(statistic(joint.spectrum));
  motion::JointSpectrum part{.noise = joint.spectrum.noise,
                             .window_count = joint.spectrum.window_count};
  for (int block = 0; block < body.blocks.count(); ++block) {
    part.power = joint.spectrum.without_block[block];
    values[block + 1] = std::isfinite(part.power[0]) ? statistic(part) : kMissing;
  }
  return values;
}

}  // namespace

numeric::Replicates peak_frequency_hz(const JointSignals& joint, const BodySignals& body) {
  const int peak = joint.moves ? highest_peak(joint.spectrum, body.step_hz) : 0;
  if (peak == 0 || !is_distinct(joint.spectrum, peak, body.step_hz)) {
    return body.blocks.constant(kMissing);
  }
  return of_spectrum(joint, body, [&](const motion::JointSpectrum& spectrum) {
    return peak_hz(spectrum, body.step_hz);
  });
}

numeric::Replicates median_frequency_hz(const JointSignals& joint, const BodySignals& body) {
  const auto at = [&](double share, const motion::JointSpectrum& spectrum) {
    return frequency_at(share, spectrum, body.step_hz,
                        joint.bandwidth_hz + kTopHz - motion::kMaxMovementHz);
  };
  // Between two rhythms of like power, the median leaps from one to the other.
  constexpr double kMaxSpanHz = 1;
  if (!joint.moves || !(at(0.55, joint.spectrum) - at(0.45, joint.spectrum) <= kMaxSpanHz)) {
    return body.blocks.constant(kMissing);
  }
  return of_spectrum(joint, body,
                     [&](const motion::JointSpectrum& spectrum) { return at(0.5, spectrum); });
}

numeric::Replicates bandwidth_hz(const JointSignals& joint, const BodySignals& body) {
  if (std::isnan(joint.bandwidth_hz)) {
    return body.blocks.constant(kMissing);
  }
  return of_spectrum(joint, body, [&](const motion::JointSpectrum& spectrum) {
    return motion::movement_band(spectrum, body.step_hz).pass_hz;
  });
}

numeric::Replicates smoothness(const JointSignals& joint, const BodySignals& body) {
  constexpr double kWindowS = 2;
  constexpr double kMinWindows = 2;  // Three seconds, since they overlap by half.
  if (!joint.moves) {
    return body.blocks.constant(kMissing);
  }
  const int size = static_cast<int>(std::lround(kWindowS * body.rate_hz));
  const std::vector<numeric::Run> windows =
      numeric::overlapping_windows(numeric::present_runs(joint.velocity), size, size);
  const std::vector<double> lengths =
      numeric::spectral_arc_lengths(joint.speed, windows, body.rate_hz, motion::kMaxMovementHz);
  std::vector<double> weights(windows.size());
  for (std::size_t i = 0; i < windows.size(); ++i) {
    // A window counts from a quarter of its time in movement, and in full from three quarters.
    const double moving = numeric::mean(windows[i].of<double>(joint.moving));
    weights[i] = moving > 0.25 && std::isfinite(lengths[i]) ? std::min(2 * moving - 0.5, 1.0) : 0;
  }
  return std::reduce(weights.begin(), weights.end()) >= kMinWindows
             ? body.blocks.mean(windows, lengths, weights)
             : body.blocks.constant(kMissing);
}

}  // namespace kinfant::kinematics
