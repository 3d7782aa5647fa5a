#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "numeric/filter.h"
#include "numeric/resample.h"
#include "numeric/similarity.h"
#include "numeric/spectrum.h"
#include "numeric/statistics.h"
#include "support/puppet.h"

namespace kinfant::numeric {
namespace {

using std::numbers::pi;
using Values = std::vector<double>;

std::vector<Point> circle_path(double frequency_hz, const Values& times_s) {
  std::vector<Point> path;
  path.reserve(times_s.size());
  for (const double time_s : times_s) {
    path.push_back(circle(1, frequency_hz, time_s));
  }
  return path;
}

TEST(Statistics, SkipMissingValues) {
  const Values values = {4, kMissing, 1, 2, 9};
  EXPECT_EQ(count_present(values), 4);
  EXPECT_DOUBLE_EQ(mean(values), 4);
  EXPECT_DOUBLE_EQ(median(values), 3);
  EXPECT_DOUBLE_EQ(quantile(values, 0.75), 5.25);
  EXPECT_DOUBLE_EQ(quantile(values, 1), 9);
  EXPECT_DOUBLE_EQ(standard_deviation(values), std::sqrt(38.0 / 3));
  EXPECT_DOUBLE_EQ(root_mean_square(values), std::sqrt(102.0 / 4));
}

TEST(Statistics, AreMissingWithTooFewValues) {
  EXPECT_TRUE(std::isnan(mean(Values{kMissing})));
  EXPECT_TRUE(std::isnan(median({})));
  EXPECT_TRUE(std::isnan(standard_deviation(Values{1})));
  EXPECT_TRUE(std::isnan(correlation(Values{1, 2, 3}, Values{0.1, 0.1, 0.1})));
}

TEST(Statistics, CorrelationUsesCompletePairs) {
  EXPECT_NEAR(correlation(Values{1, 2, 3, 50}, Values{3, 1, 2, kMissing}), -0.5, 1e-12);
}

TEST(Similarity, RecoversTurnScaleAndShiftAndIgnoresUnweightedPoints) {
  const std::vector<Point> from = {{0, 0}, {2, 1}, {-1, 3}, {5, 5}, {}};
  std::vector<Point> to;
  to.reserve(from.size());
  for (const Point point : from) {
    to.push_back(3 * rotate(point, 2.5) + Point{7, -4});
  }
  to[3] = {100, 100};

  const Similarity fit = fit_similarity(from, to, Values{1, 2, 3, 0, 1}).value();

  EXPECT_NEAR(fit.scale(), 3, 1e-12);
  EXPECT_NEAR(fit.angle_rad(), 2.5, 1e-12);
  EXPECT_LT(distance(fit.shift, {7, -4}), 1e-12);
  EXPECT_LT(distance(fit.inverse().apply(to[1]), from[1]), 1e-12);
}

TEST(Similarity, NeedsTwoDistinctPoints) {
  const std::vector<Point> same = {{0.1, 0.7}, {0.1, 0.7}, {0.1, 0.7}};
  const std::vector<Point> apart = {{0, 0}, {1, 0}, {0, 1}};
  EXPECT_FALSE(fit_similarity(same, apart));
  EXPECT_FALSE(fit_similarity(apart, same));
}

TEST(Filter, DerivativesAreTrueInThePassBandAndVanishInTheStopBand) {
  for (const double rate_hz : {24.0, 30.0, 45.0}) {
    for (const double hz : {0.3, 2.0, 6.0, 10.0}) {
      const std::vector<Point> path = circle_path(hz, even_times(6, rate_hz));
      for (const int order : {1, 2}) {
        const Point middle = differentiate(path, rate_hz, {6, 9}, order)[path.size() / 2];
        EXPECT_NEAR(norm(middle) / std::pow(2 * pi * hz, order), hz <= 6 ? 1 : 0, 0.01)
            << rate_hz << " " << hz << " " << order;
      }
    }
  }
}

TEST(Filter, NothingCrossesAGap) {
  std::vector<Point> path(61, Point{0, 0});
  std::fill(path.begin() + 30, path.end(), Point{5, 5});
  path[30] = {};
  const std::vector<Point> smooth = low_pass(path, 30, {6, 9});
  const std::vector<Point> velocity = differentiate(path, 30, {6, 9}, 1);
  EXPECT_LT(distance(smooth[29], path[29]) + distance(smooth[31], path[31]), 1e-9);
  EXPECT_FALSE(smooth[30].present() || velocity[29].present() || velocity[31].present());
  EXPECT_LT(norm(velocity[26]) + norm(velocity[34]), 1e-9);
}

TEST(Filter, MovingSummariesSkipMissingValues) {
  const Values means = moving_mean(Values{1, 3, kMissing, 8, 10}, 1);
  EXPECT_EQ(means[1], 2);
  EXPECT_TRUE(std::isnan(means[2]));
  EXPECT_EQ(means[3], 9);
  EXPECT_EQ(moving_median(Values{0, 1, 2, 3, 9}, Values{1, 50, 3, kMissing, 7}, 1.5),
            (Values{25.5, 3, 26.5, 3, 7}));
}

TEST(Resample, FollowsTimeWhenStepsAreUneven) {
  Values times_s = even_times(4, 30);
  for (std::size_t i = 1; i < times_s.size(); i += 3) {
    times_s[i] += 0.015;
  }
  const std::vector<Point> path =
      resample(times_s, circle_path(3, times_s), {.rate_hz = 25, .count = 100, .max_gap_s = 0.2});
  for (int i = 5; i < 95; ++i) {
    EXPECT_LT(distance(path[i], circle(1, 3, i / 25.0)), 0.01) << i;
  }
}

TEST(Resample, DoesNotAlias) {
  // Taking every eighth sample would turn 28 Hz into 2 Hz at full size.
  const Values times_s = even_times(4, 240);
  const std::vector<Point> path =
      resample(times_s, circle_path(28, times_s),
               {.rate_hz = 30, .count = 120, .oversampling = 8, .max_gap_s = 0.2});
  EXPECT_LT(norm(path[60]), 0.002);
}

TEST(Resample, BridgesOnlyShortGaps) {
  const Values times_s = {0, 0.1, 0.4, 0.5, 1.5, 1.6};
  const std::vector<Point> line = {{0, 0}, {1, 0}, {4, 0}, {5, 0}, {15, 0}, {}};
  const std::vector<Point> path =
      resample(times_s, line, {.rate_hz = 10, .count = 17, .max_gap_s = 0.35});
  EXPECT_NEAR(path[2].x, 2, 1e-9);
  EXPECT_EQ(std::ranges::count_if(path, &Point::present), 6);
}

TEST(Spectrum, IntegratesToTheMeanSquareAndPeaksAtTheFrequency) {
  std::vector<Point> path = circle_path(-4, even_times(20, 32));
  for (Point& point : path) {
    point = 3 * point + Point{100, 50};
  }
  const std::vector<kinfant::numeric::Run> windows =
      overlapping_windows(present_runs(path), 128, 64);
  const Values power = power_spectrum(path, windows, 32, 256);
  EXPECT_EQ(windows.size(), 9U);
  EXPECT_NEAR(std::reduce(power.begin(), power.end()) * 32 / 256, 9, 1e-6);
  EXPECT_EQ(std::ranges::max_element(power) - power.begin(), 32);
}

TEST(Spectrum, ArcLengthOfAConstantIsThatOfTheHannLobe) {
  // The taper's spectrum is sinc(x) / (1 - x^2), which falls to 0.05 at x = 1.788. The length of
  // that curve, with x scaled to end at 1, is 1.4084 by numerical integration.
  const std::vector<kinfant::numeric::Run> whole = {{0, 60}};
  EXPECT_NEAR(spectral_arc_lengths(Values(60, 2.0), whole, 30, 6)[0], -1.4084, 0.005);
}

}  // namespace
}  // namespace kinfant::numeric
