#pragma once

#include <complex>
#include <memory>
#include <span>
#include <vector>

namespace kinfant::numeric {

using AnalyticSignal = std::vector<std::complex<double>>;

/// The discrete Hilbert transform of series of one length. It takes n log n time for any n.
class HilbertTransform {
 public:
  explicit HilbertTransform(int length);
  ~HilbertTransform();

  /// The series plus i times its transform: what is left when the negative frequencies of its
  /// discrete Fourier transform are dropped and the positive ones doubled.
  [[nodiscard]] AnalyticSignal analytic_signal(std::span<const double> series);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

[[nodiscard]] double mean_amplitude(std::span<const std::complex<double>> signal);

/// The mean step of the phase, in turns a second. It needs two samples; 0 for a signal of zeros.
[[nodiscard]] double mean_frequency_hz(std::span<const std::complex<double>> signal,
                                       double rate_hz);

/// From 1 for signals in phase to -1 for opposite ones: the real part of their inner product over
/// the product of their norms. 0 if either is all zeros.
[[nodiscard]] double covariation(std::span<const std::complex<double>> a,
                                 std::span<const std::complex<double>> b);

}  // namespace kinfant::numeric
