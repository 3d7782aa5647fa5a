#include "numeric/fourier.h"

#include <algorithm>
#include <bit>
#include <numbers>
#include <unsupported/Eigen/FFT>

namespace kinfant::numeric {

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

}  // namespace kinfant::numeric
