// The figures for the two test signals come from PySDKit, a port of Rehman and Mandic's program.

#include "numeric/memd/memd.h"

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <cmath>
#include <numbers>

#include "numeric/hilbert.h"
#include "numeric/memd/directions.h"
#include "numeric/memd/extrema.h"

namespace kinfant::numeric {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::Pointwise;
using Signal = std::vector<MemdSample>;

Signal two_tones() {
  Signal signal(600);
  for (int n = 0; n < 600; ++n) {
    const double turn = 2 * std::numbers::pi * n / 30;
    for (int c = 0; c < kMemdChannels; ++c) {
      signal[n][c] = std::sin(3.1 * turn + 0.5 * c) + 2 * std::sin(0.47 * turn + 0.9 * c);
    }
  }
  return signal;
}

Signal red_noise(int count) {
  Signal signal;
  MemdSample sample{};
  std::int64_t state = 1;
  for (int n = 0; n < count; ++n) {
    for (double& value : sample) {
      state = 48271 * state % 2147483647;
      value = 0.95 * value + static_cast<double>(state) / 2147483647 - 0.5;
    }
    signal.push_back(sample);
  }
  return signal;
}

std::vector<double> first_rms(const MemdResult& result, int count) {
  std::vector<double> values;
  for (const Signal& mode : std::span(result.modes).first(count)) {
    double sum = 0;
    for (const MemdSample& sample : mode) {
      for (const double value : sample) {
        sum += value * value;
      }
    }
    values.push_back(std::sqrt(sum / static_cast<double>(mode.size() * kMemdChannels)));
  }
  return values;
}

AnalyticSignal analytic(const Signal& mode, int channel) {
  std::vector<double> series;
  for (const MemdSample& sample : mode) {
    series.push_back(sample[channel]);
  }
  return HilbertTransform(static_cast<int>(series.size())).analytic_signal(series);
}

auto near(const std::vector<double>& expected) { return Pointwise(DoubleNear(1e-6), expected); }

// The spline through `values` at whole `times`, from its bends by the textbook formula.
double spline_at(const std::vector<int>& times, const std::vector<double>& values, double time) {
  Signal signal;
  std::vector<SplineKnot> knots;
  for (int i = 0; i < std::ssize(times); ++i) {
    signal.emplace_back().fill(values[i]);
    knots.push_back({times[i], i});
  }
  SplineSolver solver;
  const std::span<const MemdSample> bends = solver.solve(knots, signal).bends;
  const auto i = std::ranges::upper_bound(times, time) - times.begin() - 1;
  const double step = times[i + 1] - times[i];
  const double b = (time - times[i]) / step;
  const double a = 1 - b;
  const double bow = (a * a * a - a) * bends[i][11] + (b * b * b - b) * bends[i + 1][11];
  return a * values[i] + b * values[i + 1] + bow * step * step / 3;
}

TEST(MemdDirections, AreThoseOfTheReference) {
  const auto directions = memd_directions();

  EXPECT_THAT(directions[0],
              near({-0.349671, 0, -0.122289, -0.220121, -0.262048, -0.300165, -0.310427, -0.323707,
                    -0.328250, -0.334966, -0.341567, 0.343199}));
  const MemdSample& last = directions[63];
  EXPECT_THAT((std::array{last[0], last[1], last[2], last[11]}),
              near({0.409174, -0.396584, -0.084555, 0.349218}));
}

TEST(Spline, MatchesSciPysNotAKnot) {
  const auto at = [](double time) { return spline_at({0, 1, 3, 4, 7}, {0, 2, 1, 3, 0}, time); };

  EXPECT_THAT((std::array{at(0.5), at(2), at(5.5)}), near({1.519792, 1.336667, 5.896875}));
}

TEST(Spline, IsAParabolaThroughThreeKnotsAndOneCubicThroughFour) {
  EXPECT_NEAR(spline_at({-1, 2, 3}, {1, 4, 9}, 0.5), 0.25, 1e-12);
  EXPECT_NEAR(spline_at({-1, 2, 3, 7}, {-1, 8, 27, 343}, 5), 125, 1e-11);
}

TEST(KnotFinder, CountsAFlatRunOnceAndMakesALowEndAMinimum) {
  KnotFinder finder;
  const EnvelopeKnots* knots = finder.find(std::vector<double>{0, 1, 3, 3, 3, 1, 0, 0, 2, 1});

  // Maxima at 3 and 8, a minimum at 6. The right end is mirrored about the last maximum.
  ASSERT_NE(knots, nullptr);
  EXPECT_THAT(knots->maxima, ElementsAre(FieldsAre(-8, 8), FieldsAre(-3, 3), FieldsAre(3, 3),
                                         FieldsAre(8, 8), FieldsAre(13, 3)));
  EXPECT_THAT(knots->minima,
              ElementsAre(FieldsAre(-6, 6), FieldsAre(0, 0), FieldsAre(6, 6), FieldsAre(10, 6)));
}

TEST(KnotFinder, MirrorsAboutTheEndWhereAReflectionWouldFallShort) {
  KnotFinder finder;
  const EnvelopeKnots* knots = finder.find(std::vector<double>{1, 2, 3, 4, 5, 0, 5, 1});

  ASSERT_NE(knots, nullptr);
  EXPECT_THAT(knots->minima, ElementsAre(FieldsAre(-5, 5), FieldsAre(5, 5), FieldsAre(7, 5)));
}

TEST(Memd, SeparatesTwoTonesAsTheReferenceDoesOnEveryInstructionSet) {
  hwy::SetSupportedTargetsForTest(0);
  const std::int64_t supported = hwy::SupportedTargets();
  for (std::int64_t left = supported; left != 0; left &= left - 1) {
    SCOPED_TRACE(hwy::TargetName(left & -left));
    hwy::SetSupportedTargetsForTest(left);
    const MemdResult result = memd(two_tones());

    ASSERT_EQ(result.modes.size(), 4);
    EXPECT_THAT(first_rms(result, 2), near({0.707279, 1.402951}));
    EXPECT_THAT((std::array{result.modes[0][150][0], result.modes[0][300][11],
                            result.modes[1][150][0], result.modes[1][300][11]}),
                near({-0.008378, -0.697179, 1.621104, 1.960896}));
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Memd, ModesOfTwoTonesHaveTheTonesAmplitudeFrequencyAndPhase) {
  const MemdResult result = memd(two_tones());
  const auto describe = [](const Signal& mode) {
    const AnalyticSignal first = analytic(mode, 0);
    const AnalyticSignal second = analytic(mode, 1);
    const auto period = std::span(first).subspan(150, 150);
    return std::array{mean_amplitude(period), mean_frequency_hz(period, 30),
                      covariation(period, std::span(second).subspan(150, 150))};
  };

  EXPECT_THAT(describe(result.modes[0]), near({0.999364, 3.100001, 0.877698}));
  EXPECT_THAT(describe(result.modes[1]), near({2.012696, 0.469454, 0.623461}));
}

TEST(Memd, SiftsShortNoiseAsTheReferenceDoes) {
  const Signal signal = red_noise(3000);
  ASSERT_THAT(std::span(signal[0]).first(3), near({-0.499978, -0.414968, 0.101353}));

  const MemdResult result = memd(signal);

  ASSERT_EQ(result.modes.size(), 12);
  EXPECT_EQ(result.envelope_evaluations, 127);
  EXPECT_THAT(first_rms(result, 4), near({0.101845, 0.101509, 0.126333, 0.177976}));
}

TEST(Memd, SplitsLongNoiseIntoOctavesThatAddUpToIt) {
  const Signal signal = red_noise(9000);

  const MemdResult result = memd(signal);

  ASSERT_EQ(result.modes.size(), 14);
  EXPECT_EQ(result.envelope_evaluations, 137);
  EXPECT_THAT(first_rms(result, 4), near({0.101449, 0.101804, 0.130341, 0.172379}));
  double worst = 0;
  for (std::size_t t = 0; t < signal.size(); ++t) {
    for (int c = 0; c < kMemdChannels; ++c) {
      double rest = signal[t][c];
      for (const Signal& mode : result.modes) {
        rest -= mode[t][c];
      }
      worst = std::max(worst, std::abs(rest - result.remainder[t][c]));
    }
  }
  EXPECT_LT(worst, 2e-15);
  const std::array centres_hz = {11.0, 5.9, 3.3, 1.8, 0.98, 0.55, 0.31, 0.17, 0.09, 0.06, 0.03};
  for (std::size_t k = 0; k < centres_hz.size(); ++k) {
    double sum_hz = 0;
    for (int c = 0; c < kMemdChannels; ++c) {
      sum_hz += mean_frequency_hz(analytic(result.modes[k], c), 30);
    }
    EXPECT_NEAR(sum_hz / kMemdChannels, centres_hz[k], 0.2 * centres_hz[k]) << k;
  }
}

TEST(Memd, StopsAtTheModeLimitWithTheSameModes) {
  const MemdResult result = memd(two_tones(), {.max_modes = 1});

  ASSERT_EQ(result.modes.size(), 1);
  EXPECT_EQ(result.modes[0], memd(two_tones()).modes[0]);
}

TEST(Memd, FindsNoModeInASignalThatDoesNotOscillate) {
  Signal ramp(50);
  for (int t = 0; t < 50; ++t) {
    ramp[t].fill(t);
  }
  for (const Signal& signal : {Signal(), Signal(1), Signal(50), ramp}) {
    const MemdResult result = memd(signal);
    EXPECT_TRUE(result.modes.empty());
    EXPECT_EQ(result.remainder, signal);
  }
}

}  // namespace
}  // namespace kinfant::numeric
