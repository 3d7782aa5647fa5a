#pragma once

#include <complex>

#include "numeric/matrix.h"

namespace kinfant::numeric {

/// The discrete Fourier transform of each row, unscaled. By Bluestein's algorithm it takes n log n
/// time for any length n, a prime too.
[[nodiscard]] Matrix<std::complex<double>> fourier_transform(Matrix<std::complex<double>> rows);

}  // namespace kinfant::numeric
