#include "norms/centile_chart.h"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <random>

namespace kinfant::norms {
namespace {

/// A measure's value at an age, for an infant of a given z-score. It rises with that.
using TrueChart = std::function<double(double z, double weeks)>;

double normal_from(std::mt19937& generator) {
  return z_of_centile(100 * (static_cast<double>(generator()) + 0.5) / 0x1p32);
}

/// The true share of new infants below the fitted 10th centile, over many references.
double share_below_tenth(const TrueChart& truth, double least, double most, int visits, int weeks) {
  constexpr int kReferences = 60;
  constexpr int kInfants = 150;
  std::mt19937 generator(1);
  double sum = 0;
  for (int reference = 0; reference < kReferences; ++reference) {
    std::vector<AgedValue> values;
    for (int infant = 0; infant < kInfants; ++infant) {
      const double own = normal_from(generator);
      // Infants with high values come more often, and must not count more for it.
      for (int visit = 0; visit < (own > 0 ? visits : 1); ++visit) {
        const int age_days = static_cast<int>(generator() % 141);
        values.push_back(
            {age_days, truth(0.8 * own + 0.6 * normal_from(generator), age_days / 7.0), infant});
      }
    }
    const CentileChart chart = fit_chart(values, least, most);
    const double tenth = chart.value_at(z_of_centile(10), 7 * weeks);
    double z = -4;
    while (z < 4 && truth(z, weeks) < tenth) {
      z += 0.005;
    }
    sum += centile_of_z(z) / 100;
  }
  return sum / kReferences;
}

TEST(CentileChart, ATenthOfNewInfantsLieBelowTheTenthCentileAtEveryAge) {
  const TrueChart skewed = [](double z, double weeks) { return std::exp(0.05 * weeks + 0.6 * z); };
  const TrueChart bounded = [](double z, double weeks) {
    return 1 / (1 + std::exp(-(z + std::sin(weeks / 6) * 2)));
  };
  const TrueChart widening = [](double z, double weeks) {
    return -std::exp(-0.4 * z) * (1 + weeks / 15) + 1 + weeks / 15;
  };
  for (const int weeks : {1, 10, 19}) {
    SCOPED_TRACE(weeks);
    EXPECT_NEAR(share_below_tenth(skewed, 0, HUGE_VAL, 1, weeks), 0.1, 0.04);
    EXPECT_NEAR(share_below_tenth(skewed, 0, HUGE_VAL, 4, weeks), 0.1, 0.04);
    EXPECT_NEAR(share_below_tenth(bounded, 0, 1, 1, weeks), 0.1, 0.04);
    EXPECT_NEAR(share_below_tenth(widening, -HUGE_VAL, HUGE_VAL, 1, weeks), 0.1, 0.04);
  }
}

TEST(CentileChart, CoversOnlyAgesWithInfantsNearAndStaysWithinTheBounds) {
  std::mt19937 generator(2);
  std::vector<AgedValue> values;
  values.reserve(50);
  for (int infant = 0; infant < 40; ++infant) {
    values.push_back({(infant < 20 ? 0 : 90) + 10 * (infant % 2),
                      std::clamp(0.8 + 0.15 * normal_from(generator), 0.0, 1.0), infant});
  }
  for (int visit = 0; visit < 10; ++visit) {
    values.push_back({50, 0.5, 0});
  }
  const CentileChart chart = fit_chart(values, 0, 1);

  for (const int age_days : {-1, 0, 5, 11, 50, 89, 90, 100, 101}) {
    EXPECT_EQ(chart.covers(age_days),
              age_days == 0 || age_days == 5 || age_days == 90 || age_days == 100)
        << age_days;
  }
  EXPECT_LE(chart.value_at(4, 0), 1);
  EXPECT_GE(chart.value_at(-8, 0), 0);
  EXPECT_NEAR(chart.z_of(chart.value_at(-1.2, 10), 10), -1.2, 1e-9);
}

TEST(CentileChart, TakesOneInfantFarFromAllTheOthers) {
  std::vector<AgedValue> values(30);
  for (int infant = 0; infant < 30; ++infant) {
    values[infant] = {infant, infant == 7 ? 1e4 : infant % 11, infant};
  }
  const CentileChart chart = fit_chart(values, -HUGE_VAL, HUGE_VAL);
  EXPECT_GT(centile_of_z(chart.z_of(1e4, 7)), 90);
  EXPECT_LT(chart.value_at(-1, 15), chart.value_at(1, 15));
}

TEST(CentileChart, TakesInfantsOfOneAge) {
  std::vector<AgedValue> values(99);
  for (int infant = 0; infant < 99; ++infant) {
    values[infant] = {84, 5 + 2 * z_of_centile(infant + 1), infant};
  }
  const CentileChart chart = fit_chart(values, -HUGE_VAL, HUGE_VAL);
  EXPECT_NEAR(chart.value_at(0, 84), 5, 0.05);
  EXPECT_NEAR(chart.value_at(1, 84), 7, 0.1);
}

}  // namespace
}  // namespace kinfant::norms
