#include "numeric/filter.h"

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <complex>
#include <numeric>

#include "numeric/runs.h"
#include "numeric/statistics.h"

namespace kinfant::numeric {
namespace {

using std::numbers::pi;

// What a three-point difference lacks of the true derivative, at `omega` radians a sample.
double difference_correction(double omega, int order) {
  if (order == 0) {
    return 1;
  }
  return order == 1 ? omega / std::sin(omega) : omega * omega / (2 - 2 * std::cos(omega));
}

// One half of a symmetric filter, centre first: the inverse Fourier transform of the wanted gain.
std::vector<double> design_taps(double rate_hz, LowPass band, int order) {
  constexpr int kSteps = 128;
  // The envelope of the impulse response has its second zero here, and stays below 0.2% after.
  const double reach_s = 2.5 / (band.stop_hz - band.pass_hz);
  std::vector<double> taps(static_cast<std::size_t>(reach_s * rate_hz) + 1);
  for (int step = 0; step < kSteps; ++step) {
    const double frequency_hz = (step + 0.5) * band.stop_hz / kSteps;
    const double omega = 2 * pi * frequency_hz / rate_hz;
    const double gain = band.gain(frequency_hz) * difference_correction(omega, order);
    const std::complex<double> turn = std::polar(1.0, omega);
    for (std::complex<double> wave = gain; double& tap : taps) {
      tap += wave.real();
      wave *= turn;
    }
  }
  const double sum = 2 * std::reduce(taps.begin(), taps.end()) - taps[0];
  for (double& tap : taps) {
    tap /= sum;
  }
  return taps;
}

// Past each end the path goes on as its own reflection through the end point, which keeps both
// position and velocity there.
std::vector<Point> convolve(std::span<const Point> path, std::span<const double> taps, int first,
                            int stride) {
  const int reach = static_cast<int>(taps.size()) - 1;
  const int last = static_cast<int>(path.size()) - 1;
  std::vector<Point> padded(path.size() + 2 * taps.size() - 2, path.front());
  std::ranges::copy(path, padded.begin() + reach);
  for (int k = 1; k <= reach; ++k) {
    padded[reach - k] = 2 * path.front() - padded[reach + k];
    padded[reach + last + k] = 2 * path.back() - padded[reach + last - k];
  }

  // Four sums at a time, so that no addition waits for the one before. The last may be spare.
  constexpr int kAtOnce = 4;
  padded.resize(padded.size() + (kAtOnce - 1) * stride);
  const int count = first > last ? 0 : (last - first) / stride + 1;
  std::vector<Point> result(count + kAtOnce - 1);
  for (int done = 0; done < count; done += kAtOnce) {
    const Point* centre = &padded[reach + first + done * stride];
    std::array<Eigen::Array2d, kAtOnce> sums;
    const auto at = [centre](int i) { return Eigen::Array2d::Map(&centre[i].x); };
    for (int j = 0; j < kAtOnce; ++j) {
      sums[j] = taps[0] * at(j * stride);
    }
    for (int k = 1; k <= reach; ++k) {
#pragma GCC unroll 4
      for (int j = 0; j < kAtOnce; ++j) {
        sums[j] += taps[k] * (at(j * stride - k) + at(j * stride + k));
      }
    }
    for (int j = 0; j < kAtOnce; ++j) {
      result[done + j] = {sums[j].x(), sums[j].y()};
    }
  }
  result.resize(count);
  return result;
}

std::vector<Point> filter_runs(std::span<const Point> path, std::span<const double> taps) {
  std::vector<Point> result(path.size());
  for (const Run run : present_runs(path)) {
    std::ranges::copy(convolve(run.of(path), taps, 0, 1), result.begin() + run.begin);
  }
  return result;
}

}  // namespace

double LowPass::gain(double frequency_hz) const {
  const double progress = std::clamp((frequency_hz - pass_hz) / (stop_hz - pass_hz), 0.0, 1.0);
  return (1 + std::cos(pi * progress)) / 2;
}

std::vector<Point> low_pass(std::span<const Point> path, double rate_hz, LowPass band) {
  return filter_runs(path, design_taps(rate_hz, band, 0));
}

int derivative_margin(double rate_hz, LowPass band) {
  return static_cast<int>(std::ceil(0.5 * rate_hz / band.pass_hz));
}

std::vector<Point> differentiate(std::span<const Point> path, double rate_hz, LowPass band,
                                 int order, std::optional<int> margin) {
  const std::vector<Point> smooth = filter_runs(path, design_taps(rate_hz, band, order));
  const int skipped = margin.value_or(derivative_margin(rate_hz, band));
  std::vector<Point> result(path.size());
  for (const Run run : present_runs(path)) {
    for (int i = run.begin + skipped; i < run.end - skipped; ++i) {
      result[i] = order == 1 ? (rate_hz / 2) * (smooth[i + 1] - smooth[i - 1])
                             : rate_hz * rate_hz * (smooth[i + 1] - 2 * smooth[i] + smooth[i - 1]);
    }
  }
  return result;
}

std::vector<Point> decimate(std::span<const Point> path, int first, int factor) {
  if (factor == 1) {
    return {path.begin() + first, path.end()};
  }
  // Frequencies are in units of the new rate, about which 0.58 folds onto 0.42.
  return convolve(path, design_taps(factor, {.pass_hz = 0.42, .stop_hz = 0.58}, 0), first, factor);
}

std::vector<double> moving_mean(std::span<const double> values, int reach) {
  const int count = static_cast<int>(values.size());
  std::vector<double> sums(count + 1);
  std::vector<int> counts(count + 1);
  for (int i = 0; i < count; ++i) {
    const bool present = std::isfinite(values[i]);
    sums[i + 1] = sums[i] + (present ? values[i] : 0);
    counts[i + 1] = counts[i] + (present ? 1 : 0);
  }
  std::vector<double> result(count, kMissing);
  for (int i = 0; i < count; ++i) {
    if (std::isfinite(values[i])) {
      const int begin = std::max(i - reach, 0);
      const int end = std::min(i + reach + 1, count);
      result[i] = (sums[end] - sums[begin]) / (counts[end] - counts[begin]);
    }
  }
  return result;
}

std::vector<double> moving_median(std::span<const double> times_s, std::span<const double> values,
                                  double reach_s) {
  const auto first_after = [times_s](double time_s) {
    return static_cast<int>(std::ranges::upper_bound(times_s, time_s) - times_s.begin());
  };
  std::vector<double> result(values.size());
  for (int begin = 0; begin < std::ssize(values);) {
    const int end = first_after(times_s[begin] + reach_s / 4);
    const double centre_s = std::midpoint(times_s[begin], times_s[end - 1]);
    const Run window{first_after(centre_s - reach_s), first_after(centre_s + reach_s)};
    std::fill(result.begin() + begin, result.begin() + end, median(window.of(values)));
    begin = end;
  }
  return result;
}

}  // namespace kinfant::numeric
