#include "motion/noise_floor.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "numeric/filter.h"
#include "numeric/path_statistics.h"
#include "numeric/spectrum.h"
#include "numeric/statistics.h"

namespace kinfant::motion {
namespace {

constexpr double kWindowS = 6;  // Nearly two periods of the slowest movement of interest, 0.3 Hz.

// Jitter is read between these shares of the rate: 9 to 12.6 Hz at 30 frames a second.
constexpr double kJitterFrom = 0.30;
constexpr double kJitterTo = 0.42;

// The trunk is not quite rigid, so its change of shape is not all noise. Wander up to the first
// size (RMS, trunk lengths) is always taken for noise; up to the second only if the limbs move
// little more than it would make them seem to.
constexpr double kUsualWander = 0.005;
constexpr double kMaxWander = 0.04;
constexpr double kRestingPowerRatio = 1.5;

// A joint with more jitter than the trunk is taken to wander more too, up to this factor in power.
constexpr double kMaxWanderRatio = 4;

struct Sampling {
  double rate_hz = 0;
  int fft_size = 0;

  [[nodiscard]] double step_hz() const { return rate_hz / fft_size; }
  [[nodiscard]] std::vector<numeric::Run> windows(std::span<const numeric::Run> runs) const {
    return numeric::overlapping_windows(runs, static_cast<int>(std::lround(kWindowS * rate_hz)),
                                        static_cast<int>(std::lround(kMinSpectrumS * rate_hz)));
  }
  [[nodiscard]] double variance(std::span<const double> power) const {
    return std::reduce(power.begin(), power.end()) * step_hz();
  }
  [[nodiscard]] double jitter(std::span<const double> power) const {
    const numeric::Run band{static_cast<int>(kJitterFrom * fft_size),
                            static_cast<int>(kJitterTo * fft_size)};
    return numeric::median(band.of(power));
  }
};

double variance_of(std::span<const Point> path) {
  const Point centre = numeric::centre_of(path);
  std::vector<double> squares(path.size());
  std::ranges::transform(path, squares.begin(),
                         [centre](Point point) { return dot(point - centre, point - centre); });
  return numeric::mean(squares);
}

// The infant's frame is fitted to the trunk's joints, so their noise shakes every other joint, the
// more the further out it is. This is the factor on a joint's noise power, from the fit's leverage.
PerMovingJoint<double> noise_gains(const PoseTrack& body,
                                   const PerMovingJoint<std::vector<Point>>& paths) {
  std::vector<Point> trunk;
  trunk.reserve(kTrunkJoints.size());
  for (const Joint joint : kTrunkJoints) {
    trunk.push_back(numeric::centre_of(joint_path(body, joint)));
  }
  PerMovingJoint<double> gains{};
  for (std::size_t j = 0; j < paths.size(); ++j) {
    const Point lever = numeric::centre_of(paths[j]) - numeric::centre_of(trunk);
    gains[j] = 1 + (1 + dot(lever, lever) / variance_of(trunk)) / kTrunkJoints.size();
  }
  return gains;
}

struct QuietWindows {
  std::vector<numeric::Run> windows;
  double limb_variance = kMissing;  // Of the median joint, with its gain taken out.
};

// The quarter of the windows with a whole trunk in which the limbs move least. Choosing by the
// limbs, not by the trunk, does not favour windows whose trunk noise happens to be low.
QuietWindows quiet_windows(const PoseTrack& body, const PerMovingJoint<std::vector<Point>>& paths,
                           const PerMovingJoint<double>& gains, Sampling sampling) {
  const std::vector<numeric::Run> whole = numeric::runs_where(body.frame_count(), [&](int frame) {
    return std::ranges::all_of(kTrunkJoints, [&](Joint j) { return body.at(frame, j).present(); });
  });
  std::vector<std::pair<double, numeric::Run>> ranked;
  for (const numeric::Run window : sampling.windows(whole)) {
    PerMovingJoint<double> variances{};
    for (std::size_t j = 0; j < paths.size(); ++j) {
      variances[j] = variance_of(window.of<Point>(paths[j])) / gains[j];
    }
    if (numeric::count_present(variances) > 0) {
      ranked.emplace_back(numeric::median(variances), window);
    }
  }
  std::ranges::stable_sort(ranked, {}, &std::pair<double, numeric::Run>::first);
  constexpr std::size_t kMinCount = 3;
  ranked.resize(std::min(ranked.size(), std::max(ranked.size() / 4, kMinCount)));

  QuietWindows quiet;
  std::vector<double> variances;
  for (const auto& [variance, window] : ranked) {
    variances.push_back(variance);
    quiet.windows.push_back(window);
  }
  quiet.limb_variance = numeric::mean(variances);
  return quiet;
}

// The noise of one trunk joint as the tracker gave it, before the fit.
struct TrunkNoise {
  double jitter = 0;
  std::vector<double> wander;
};

TrunkNoise trunk_noise(const PoseTrack& body, const QuietWindows& quiet, Sampling sampling) {
  std::vector<double> power(sampling.fft_size / 2 + 1, 0);
  if (quiet.windows.empty()) {
    return {.wander = power};
  }
  // The fit absorbs the noise of two joints' worth of the four.
  constexpr double kFreeJoints = 2;
  for (const Joint joint : kTrunkJoints) {
    const std::vector<double> own = numeric::power_spectrum(joint_path(body, joint), quiet.windows,
                                                            sampling.rate_hz, sampling.fft_size);
    std::ranges::transform(power, own, power.begin(),
                           [](double sum, double value) { return sum + value / kFreeJoints; });
  }
  constexpr double kSmoothingHz = 0.15;
  TrunkNoise noise{
      .jitter = sampling.jitter(power),
      .wander = numeric::moving_mean(power, static_cast<int>(kSmoothingHz / sampling.step_hz()))};
  for (double& value : noise.wander) {
    value = std::max(value - noise.jitter, 0.0);
  }

  const double variance = sampling.variance(noise.wander);
  // `rest` is below 1 once the limbs move more than resting ones; belief then falls off steeply.
  const double rest = kRestingPowerRatio * sampling.variance(power) / quiet.limb_variance;
  const double credible = std::clamp(rest < 1 ? variance * std::pow(rest, 4) : variance,
                                     kUsualWander * kUsualWander, kMaxWander * kMaxWander);
  for (double& value : noise.wander) {
    value *= variance > credible ? credible / variance : 1;
  }
  return noise;
}

std::vector<double> joint_noise(double jitter, double gain, const TrunkNoise& trunk) {
  const double ratio = trunk.jitter > 0 ? jitter / (gain * trunk.jitter) : 1;
  const double factor = gain * std::clamp(ratio, 1.0, kMaxWanderRatio);
  std::vector<double> noise(trunk.wander.size());
  std::ranges::transform(trunk.wander, noise.begin(),
                         [&](double wander) { return jitter + factor * wander; });
  return noise;
}

/// Without its noise.
JointSpectrum spectrum_of(std::span<const Point> path, Sampling sampling,
                          const numeric::Blocks& blocks) {
  std::vector<std::vector<numeric::Run>> windows(std::max(blocks.count(), 1));
  std::vector<double> lengths(windows.size());
  JointSpectrum spectrum;
  for (const numeric::Run window : sampling.windows(numeric::present_runs(path))) {
    windows[blocks.of(window)].push_back(window);
    lengths[blocks.of(window)] += window.size();
    ++spectrum.window_count;
  }
  std::vector<std::vector<double>> powers;
  powers.reserve(windows.size());
  for (const std::vector<numeric::Run>& own : windows) {
    powers.push_back(numeric::power_spectrum(path, own, sampling.rate_hz, sampling.fft_size));
  }
  const numeric::Replicates length = blocks.total(lengths);
  spectrum.without_block.resize(blocks.count());
  std::vector<double> parts(windows.size());
  for (std::size_t k = 0; k < powers[0].size(); ++k) {
    for (std::size_t block = 0; block < parts.size(); ++block) {
      parts[block] = lengths[block] > 0 ? lengths[block] * powers[block][k] : 0;
    }
    const numeric::Replicates power = blocks.total(parts) / length;
    spectrum.power.push_back(power[0]);
    for (int block = 0; block < blocks.count(); ++block) {
      spectrum.without_block[block].push_back(power[block + 1]);
    }
  }
  return spectrum;
}

}  // namespace

NoiseFloor estimate_noise_floor(const PoseTrack& body, const numeric::Blocks& blocks) {
  if (body.frame_count() < 2) {
    return {};
  }
  const double rate_hz = 1 / body.median_step_s();
  const auto padded_size = static_cast<unsigned>(2 * kWindowS * rate_hz) + 2;
  const Sampling sampling{rate_hz, static_cast<int>(std::bit_ceil(padded_size))};

  PerMovingJoint<std::vector<Point>> paths;
  std::ranges::transform(kMovingJoints, paths.begin(),
                         [&](Joint joint) { return joint_path(body, joint); });
  const PerMovingJoint<double> gains = noise_gains(body, paths);
  const TrunkNoise trunk = trunk_noise(body, quiet_windows(body, paths, gains, sampling), sampling);

  NoiseFloor floor{.step_hz = sampling.step_hz()};
  for (std::size_t j = 0; j < paths.size(); ++j) {
    JointSpectrum& spectrum = floor.joints[j];
    spectrum = spectrum_of(paths[j], sampling, blocks);
    spectrum.noise = joint_noise(sampling.jitter(spectrum.power), gains[j], trunk);
  }
  for (std::size_t k = 0; k < trunk.wander.size(); ++k) {
    PerMovingJoint<double> noises{};
    std::ranges::transform(floor.joints, noises.begin(),
                           [k](const JointSpectrum& spectrum) { return spectrum.noise[k]; });
    floor.typical.push_back(numeric::median(noises));
  }
  floor.rms = std::sqrt(sampling.variance(floor.typical));
  return floor;
}

}  // namespace kinfant::motion
