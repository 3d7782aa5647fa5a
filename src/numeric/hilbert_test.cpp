#include "numeric/hilbert.h"

#include <gtest/gtest.h>

#include <numbers>
#include <random>

namespace kinfant::numeric {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

AnalyticSignal tone(int length, double cycles, double amplitude, double phase_rad) {
  std::vector<double> series(length);
  for (int t = 0; t < length; ++t) {
    series[t] = amplitude * std::cos(kTurn * cycles * t / length + phase_rad);
  }
  return HilbertTransform(length).analytic_signal(series);
}

TEST(Hilbert, AgreesWithTheDefinitionByFourierSumsAtEveryKindOfLength) {
  std::mt19937 random(1);
  for (const int length : {1, 2, 3, 4, 30, 45, 97, 106}) {
    std::vector<double> series(length);
    for (double& value : series) {
      value = std::normal_distribution<>(1, 1)(random);
    }
    AnalyticSignal expected(length);
    for (int k = 0; 2 * k <= length; ++k) {
      std::complex<double> bin;
      for (int t = 0; t < length; ++t) {
        bin += series[t] * std::polar(1.0, -kTurn * k * t / length);
      }
      const double weight = (k == 0 || 2 * k == length ? 1.0 : 2.0) / length;
      for (int t = 0; t < length; ++t) {
        expected[t] += weight * bin * std::polar(1.0, kTurn * k * t / length);
      }
    }
    const AnalyticSignal found = HilbertTransform(length).analytic_signal(series);
    for (int t = 0; t < length; ++t) {
      EXPECT_NEAR(std::abs(found[t] - expected[t]), 0, 1e-11) << length << " " << t;
    }
  }
}

TEST(Hilbert, ReturnsATonesAmplitudeAndFrequencyAtALargePrimeLength) {
  const AnalyticSignal signal = tone(100'003, 5000, 0.3, 1);

  EXPECT_NEAR(mean_amplitude(signal), 0.3, 1e-9);
  EXPECT_NEAR(mean_frequency_hz(signal, 30), 30 * 5000.0 / 100'003, 1e-9);
}

TEST(Hilbert, CovariationIsTheCosineOfThePhaseDifference) {
  EXPECT_NEAR(covariation(tone(150, 7, 1, 0), tone(150, 7, 5, 2)), std::cos(2), 1e-12);
}

TEST(Hilbert, SilenceHasNoFrequencyAndNoCovariation) {
  const AnalyticSignal silence = tone(150, 7, 0, 0);

  EXPECT_EQ(mean_frequency_hz(silence, 30), 0);
  EXPECT_EQ(covariation(silence, tone(150, 7, 1, 0)), 0);
}

}  // namespace
}  // namespace kinfant::numeric
