#include "numeric/spectrum.h"

#include <gtest/gtest.h>

#include <numbers>

namespace kinfant::numeric {
namespace {

TEST(Fourier, EqualsTheDefiningSumAtAnyLength) {
  for (const int length : {1, 2, 16, 97, 250}) {
    auto rows = Matrix<std::complex<double>>::zeros(2, length);
    for (int i = 0; i < 2 * length; ++i) {
      rows.values[i] = {std::sin(0.3 * i * i), std::cos(1.7 * i)};
    }
    const auto transforms = fourier_transform(rows);
    for (int k = 0; k < length; ++k) {
      std::complex<double> sum = 0;
      for (int n = 0; n < length; ++n) {
        sum += rows.row(1)[n] * std::polar(1.0, -2 * std::numbers::pi * k * n / length);
      }
      EXPECT_LT(std::abs(transforms.row(1)[k] - sum), 1e-10) << length;
    }
  }
}

}  // namespace
}  // namespace kinfant::numeric
