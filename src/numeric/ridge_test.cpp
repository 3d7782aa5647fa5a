#include "numeric/ridge.h"

#include <gtest/gtest.h>

namespace kinfant::numeric {
namespace {

// For one feature the slope is Sxy / (Sxx + penalty), and Sxx is 2 here.
TEST(Ridge, ShrinksTheSlopeAndNotTheConstant) {
  const RidgeFit fit = fit_ridge({.columns = 1, .values = {1, 2, 3}},
                                 {.columns = 2, .values = {14, 5, 18, 5, 22, 5}}, 2);
  EXPECT_NEAR(fit.weights.row(0)[0], 2, 1e-5);
  EXPECT_NEAR(fit.constants[0], 14, 1e-5);
  EXPECT_NEAR(fit.residual_variances[0], 8.0 / 3, 1e-5);
  EXPECT_NEAR(fit.weights.row(1)[0], 0, 1e-5);
  EXPECT_NEAR(fit.constants[1], 5, 1e-5);
}

}  // namespace
}  // namespace kinfant::numeric
