#include "numeric/hilbert.h"

#include <algorithm>
#include <numbers>
#include <unsupported/Eigen/FFT>

namespace kinfant::numeric {
namespace {

// Eigen's FFT takes time in proportion to the length's largest prime factor, and is quickest for
// real input if four divides the length.
int quick_fft_size(int at_least) {
  for (int quarter = std::max(1, (at_least + 3) / 4);; ++quarter) {
    int rest = quarter;
    for (const int prime : {2, 3, 5}) {
      while (rest % prime == 0) {
        rest /= prime;
      }
    }
    if (rest == 1) {
      return 4 * quarter;
    }
  }
}

// The transform of a unit impulse of this length, `lag` samples on.
double impulse_response(int lag, int length) {
  const double angle = std::numbers::pi * lag / length;
  if (length % 2 == 0) {
    return lag % 2 == 0 ? 0 : 2 / (length * std::tan(angle));
  }
  return (lag % 2 == 0 ? -std::tan(angle / 2) : 1 / std::tan(angle / 2)) / length;
}

}  // namespace

// The transform is a circular convolution, which any FFT of twice the length or more can compute.
struct HilbertTransform::State {
  Eigen::FFT<double> fft{{}, Eigen::FFT<double>::HalfSpectrum};
  std::vector<double> padded;
  std::vector<std::complex<double>> response;
  std::vector<std::complex<double>> spectrum;
};

HilbertTransform::HilbertTransform(int length) : state_(std::make_unique<State>()) {
  std::vector<double>& padded = state_->padded;
  padded.resize(quick_fft_size(2 * length));
  for (int lag = 1; lag < length; ++lag) {
    padded[lag] = impulse_response(lag, length);
    padded[padded.size() - lag] = -padded[lag];
  }
  state_->fft.fwd(state_->response, padded);
}

HilbertTransform::~HilbertTransform() = default;

AnalyticSignal HilbertTransform::analytic_signal(std::span<const double> series) {
  auto& [fft, padded, response, spectrum] = *state_;
  std::fill(std::ranges::copy(series, padded.begin()).out, padded.end(), 0);
  fft.fwd(spectrum, padded);
  for (std::size_t k = 0; k < spectrum.size(); ++k) {
    spectrum[k] *= response[k];
  }
  fft.inv(padded, spectrum);

  AnalyticSignal signal(series.size());
  for (std::size_t t = 0; t < series.size(); ++t) {
    signal[t] = {series[t], padded[t]};
  }
  return signal;
}

double mean_amplitude(std::span<const std::complex<double>> signal) {
  double sum = 0;
  for (const std::complex<double> z : signal) {
    sum += std::sqrt(z.real() * z.real() + z.imag() * z.imag());
  }
  return sum / static_cast<double>(signal.size());
}

double mean_frequency_hz(std::span<const std::complex<double>> signal, double rate_hz) {
  double turned_rad = 0;
  for (std::size_t t = 1; t < signal.size(); ++t) {
    const std::complex<double> step = signal[t] * std::conj(signal[t - 1]);
    // A negative zero would count as half a turn.
    turned_rad += step == 0.0 ? 0 : std::arg(step);
  }
  return turned_rad / static_cast<double>(signal.size() - 1) * rate_hz / (2 * std::numbers::pi);
}

double covariation(std::span<const std::complex<double>> a,
                   std::span<const std::complex<double>> b) {
  double product = 0;
  double power_a = 0;
  double power_b = 0;
  for (std::size_t t = 0; t < a.size(); ++t) {
    product += a[t].real() * b[t].real() + a[t].imag() * b[t].imag();
    power_a += a[t].real() * a[t].real() + a[t].imag() * a[t].imag();
    power_b += b[t].real() * b[t].real() + b[t].imag() * b[t].imag();
  }
  return power_a * power_b > 0 ? product / std::sqrt(power_a * power_b) : 0;
}

}  // namespace kinfant::numeric
