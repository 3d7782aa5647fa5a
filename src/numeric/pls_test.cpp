#include "numeric/pls.h"

#include <gmock/gmock.h>

#include <cmath>

namespace kinfant::numeric {
namespace {

using testing::DoubleNear;
using testing::Pointwise;

const std::vector<int> kAll = {0, 1, 2, 3, 4, 5, 6, 7};

int label_of(int i) { return i % 4 == 0 ? 1 : 0; }

std::vector<double> row_of(int i) {
  std::vector<double> row;
  for (int j = 1; j <= 8; ++j) {
    row.push_back(std::sin(0.7 * i * j + j) + (j <= 2 ? label_of(i) : 0));
  }
  return row;
}

CrossProducts products_of(int first, int last) {
  CrossProducts products(8);
  for (int i = first; i <= last; ++i) {
    products.add({8, row_of(i)}, label_of(i));
  }
  return products;
}

auto near_values(const std::vector<double>& expected, double tolerance = 1e-6) {
  return Pointwise(DoubleNear(tolerance), expected);
}

TEST(Pls, GivesTheCoefficientsAndImportancesOfNipals) {
  const PlsFit fit = fit_pls(products_of(1, 20), kAll, 5);

  EXPECT_THAT(fit.coefficients, near_values({0.423197, 0.428894, 0.093601, 0.019129, -0.029886,
                                             -0.092042, -0.348493, -0.360324}));
  EXPECT_THAT(fit.importances, near_values({1.275305, 1.385390, 0.298720, 0.136312, 0.163411,
                                            0.336258, 1.604463, 1.277656}));
  EXPECT_NEAR(fit.r_squared, 0.920080, 1e-6);
}

TEST(Pls, DiscriminantIsThatOfAnEqualPriorAnalysisOfTheScores) {
  const Discriminant discriminant = equal_prior_discriminant(fit_pls(products_of(1, 20), kAll, 5));

  std::vector<double> values(4, discriminant.bias);
  for (int i = 0; i < 4; ++i) {
    for (int j = 0; j < 8; ++j) {
      values[i] += discriminant.weights[j] * (row_of(i + 1)[j] - discriminant.centres[j]);
    }
  }
  EXPECT_THAT(values, near_values({-18.0700, -23.9525, -27.4598, 36.7032}, 1e-4));
}

TEST(Pls, JoinsSetsOfRowsByAddition) {
  CrossProducts products = products_of(1, 12);
  products += products_of(13, 20);

  EXPECT_THAT(fit_pls(products, kAll, 5).coefficients,
              near_values(fit_pls(products_of(1, 20), kAll, 5).coefficients, 1e-10));
}

TEST(Pls, IgnoresConstantFeaturesAndStopsWhenNoComponentIsLeft) {
  // The label is half the second feature, less a half. The third repeats the second.
  CrossProducts products(3);
  products.add({3, {0.1, 1, 1, 0.1, 1, 1}}, 0);
  products.add({3, {0.1, 3, 3, 0.1, 3, 3}}, 1);

  const PlsFit fit = fit_pls(products, std::array{0, 1, 2}, 5);

  const double half_of_label_deviation = 0.5 * std::sqrt(1.0 / 3);
  EXPECT_THAT(fit.coefficients, near_values({0, half_of_label_deviation, half_of_label_deviation}));
  EXPECT_NEAR(fit.r_squared, 1, 1e-12);
  EXPECT_TRUE(std::isfinite(equal_prior_discriminant(fit).weights[1]));
  EXPECT_THAT(fit_pls(products, std::array{0}, 5).importances, near_values({0}));
}

}  // namespace
}  // namespace kinfant::numeric
