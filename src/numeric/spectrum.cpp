#include "numeric/spectrum.h"

#include <unsupported/Eigen/FFT>

#include <algorithm>
#include <bit>
#include <numbers>
#include <numeric>

namespace kinfant::numeric {
namespace {

using Complex = std::complex<double>;

// Tapers, pads and transforms one window after another, keeping its buffers.
class WindowTransform {
 public:
  const std::vector<double>& taper(int size) {
    if (std::ssize(taper_) != size) {
      taper_.resize(size);
      for (int i = 0; i < size; ++i) {
        taper_[i] = std::pow(std::sin(std::numbers::pi * (i + 0.5) / size), 2);
      }
    }
    return taper_;
  }

  template <typename Sample>
  const std::vector<Complex>& operator()(Run window, int fft_size, Sample sample) {
    const std::vector<double>& weights = taper(window.size());
    input_.assign(fft_size, 0);
    for (int i = 0; i < window.size(); ++i) {
      input_[i] = weights[i] * sample(window.begin + i);
    }
    fft_.fwd(output_, input_);
    return output_;
  }

 private:
  Eigen::FFT<double> fft_;
  std::vector<double> taper_;
  std::vector<Complex> input_;
  std::vector<Complex> output_;
};

double arc_length(std::span<const double> amplitudes) {
  constexpr double kThreshold = 0.05;
  int last = static_cast<int>(amplitudes.size()) - 1;
  while (last > 0 && amplitudes[last] < kThreshold) {
    --last;
  }
  // The curve ends between two bins, so that their spacing does not show in the result.
  const bool falls = last + 1 < std::ssize(amplitudes);
  const double drop = falls ? amplitudes[last] - kThreshold : 0;
  const double part = falls ? drop / (amplitudes[last] - amplitudes[last + 1]) : 0;
  const double width = last + part;
  double length = norm({part / width, drop});
  for (int k = 0; k < last; ++k) {
    length += norm({1 / width, amplitudes[k + 1] - amplitudes[k]});
  }
  return length;
}

}  // namespace

// As 2 k n = k^2 + n^2 - (k - n)^2, the transform is a convolution with a chirp, which an FFT of
// any length from twice the row's on can compute.
Matrix<std::complex<double>> fourier_transform(Matrix<std::complex<double>> rows) {
  using Series = std::vector<std::complex<double>>;
  const std::int64_t length = rows.columns;
  Series chirp(length);
  Series padded(std::bit_ceil(2U * rows.columns));
  for (std::int64_t n = 0; n < length; ++n) {
    chirp[n] = std::polar(1.0, -std::numbers::pi * (n * n % (2 * length)) / length);
    padded[n] = padded[(padded.size() - n) % padded.size()] = std::conj(chirp[n]);
  }
  Eigen::FFT<double> fft;
  Series response;
  fft.fwd(response, padded);

  Series spectrum;
  for (int index = 0; index < rows.rows(); ++index) {
    const std::span row = rows.row(index);
    std::fill(std::ranges::transform(row, chirp, padded.begin(), std::multiplies()).out,
              padded.end(), 0);
    fft.fwd(spectrum, padded);
    std::ranges::transform(spectrum, response, spectrum.begin(), std::multiplies());
    fft.inv(padded, spectrum);
    std::ranges::transform(chirp, padded, row.begin(), std::multiplies());
  }
  return rows;
}

std::vector<Run> overlapping_windows(std::span<const Run> runs, int size, int min_size) {
  std::vector<Run> windows;
  for (const Run run : runs) {
    const int slack = run.size() - size;
    if (slack > 0) {
      const int hops = (2 * slack + size - 1) / size;
      for (int hop = 0; hop <= hops; ++hop) {
        const int begin = run.begin + static_cast<int>(std::int64_t{slack} * hop / hops);
        windows.push_back({begin, begin + size});
      }
    } else if (run.size() >= min_size) {
      windows.push_back(run);
    }
  }
  return windows;
}

std::vector<double> power_spectrum(std::span<const Point> path, std::span<const Run> windows,
                                   double rate_hz, int fft_size) {
  WindowTransform transform;
  std::vector<double> power(fft_size / 2 + 1, 0);
  double taper_energy = 0;
  for (const Run window : windows) {
    const std::vector<double>& taper = transform.taper(window.size());
    const Point centre =
        std::inner_product(taper.begin(), taper.end(), path.begin() + window.begin, Point{0, 0}) /
        std::reduce(taper.begin(), taper.end());
    taper_energy += std::inner_product(taper.begin(), taper.end(), taper.begin(), 0.0);
    // With x + iy as one signal, the two directions of turning add up to the power of x and y.
    const std::vector<Complex>& bins = transform(window, fft_size, [&](int i) {
      return Complex(path[i].x - centre.x, path[i].y - centre.y);
    });
    for (int k = 0; k < std::ssize(power); ++k) {
      power[k] += std::norm(bins[k]) + std::norm(bins[(fft_size - k) % fft_size]);
    }
  }
  for (double& value : power) {
    value = windows.empty() ? kMissing : value / (taper_energy * rate_hz);
  }
  return power;
}

std::vector<double> spectral_arc_lengths(std::span<const double> speeds,
                                         std::span<const Run> windows, double rate_hz,
                                         double max_hz) {
  constexpr unsigned kPadding = 4;
  WindowTransform transform;
  std::vector<double> lengths;
  std::vector<double> amplitudes;
  for (const Run window : windows) {
    const int fft_size = static_cast<int>(std::bit_ceil(kPadding * window.size()));
    const std::vector<Complex>& bins =
        transform(window, fft_size, [speeds](int i) { return Complex(speeds[i]); });
    amplitudes.resize(static_cast<std::size_t>(std::min(max_hz / rate_hz, 0.5) * fft_size) + 1);
    for (std::size_t k = 0; k < amplitudes.size(); ++k) {
      amplitudes[k] = std::sqrt(std::norm(bins[k]) / std::norm(bins[0]));
    }
    lengths.push_back(-arc_length(amplitudes));
  }
  return lengths;
}

}  // namespace kinfant::numeric
