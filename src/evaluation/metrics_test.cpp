#include "evaluation/metrics.h"

#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "evaluation/decision_rule.h"
#include "evaluation/evaluation.h"
#include "support/errors.h"

namespace kinfant::evaluation {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Kind = EvaluationVerdict::Kind;

std::vector<ScoredRecording> recordings_of(const std::vector<int>& labels,
                                           const std::vector<double>& scores) {
  std::vector<ScoredRecording> recordings;
  recordings.reserve(labels.size());
  for (int i = 0; i < std::ssize(labels); ++i) {
    recordings.push_back({.infant = fmt::format("{:04}", i),
                          .row = i,
                          .label = labels[i],
                          .class_scores = {1 - scores[i], scores[i]}});
  }
  return recordings;
}

std::vector<ScoredInfant> infants_of(int tp, int fn, int fp, int tn) {
  std::vector<int> labels(tp + fn, 1);
  labels.resize(tp + fn + fp + tn, 0);
  std::vector<double> scores(labels.size(), 0.2);
  std::fill_n(scores.begin(), tp, 0.8);
  std::fill_n(scores.begin() + tp + fn, fp, 0.8);
  return join_by_infant(recordings_of(labels, scores));
}

/// Unequal classes whose own score is a little higher. Few `levels` make ties.
std::vector<ScoredInfant> random_infants(unsigned seed, int count, int classes, int levels) {
  std::minstd_rand random(seed);
  const auto uniform = [&] { return random() / 2147483647.0; };
  std::vector<ScoredRecording> recordings(count);
  for (int i = 0; i < count; ++i) {
    ScoredRecording& recording = recordings[i];
    recording.infant = fmt::format("{:04}", i);
    recording.label = i < classes ? i : static_cast<int>(classes * std::pow(uniform(), 2));
    for (int c = 0; c < classes; ++c) {
      const double score = 0.75 * uniform() + (c == recording.label ? 0.25 : 0);
      recording.class_scores.push_back(std::floor(score * levels) / levels);
    }
  }
  return join_by_infant(recordings);
}

void expect_percent(const numeric::Estimate& estimate, const numeric::Estimate& expected,
                    double tolerance = 6e-4) {
  EXPECT_NEAR(100 * estimate.value, expected.value, tolerance);
  EXPECT_NEAR(100 * estimate.low, expected.low, tolerance);
  EXPECT_NEAR(100 * estimate.high, expected.high, tolerance);
}

TEST(Metrics, ReproduceTheWorkedValuesOfTheOtherPapers) {
  const Metrics rvi = compute_metrics(infants_of(5, 1, 0, 32), 2);
  expect_percent(rvi.accuracy, {97.37, 86.2, 99.9}, 0.05);
  expect_percent(rvi.sensitivity, {83.33, 35.9, 99.6}, 0.05);
  EXPECT_NEAR(rvi.f1.value, 0.9091, 5e-5);
  EXPECT_NEAR(rvi.mcc.value, 0.8989, 5e-5);

  const Metrics mini = compute_metrics(infants_of(4, 0, 1, 7), 2);
  EXPECT_NEAR(mini.accuracy.value, 0.9167, 5e-5);
  EXPECT_EQ(mini.specificity.value, 0.875);
  EXPECT_NEAR(mini.f1.value, 0.8889, 5e-5);
  EXPECT_NEAR(mini.mcc.value, 0.8367, 5e-5);

  const Metrics clinical = compute_metrics(infants_of(293, 19, 44, 491), 2);
  EXPECT_NEAR(clinical.sensitivity.value, 0.9391, 5e-5);
  EXPECT_NEAR(clinical.specificity.value, 0.9178, 5e-5);
}

TEST(Metrics, PhiReproducesCimasCrossTables) {
  EXPECT_NEAR(phi_coefficient({2, {42, 42, 57, 234}}), 0.287650, 1e-6);
  EXPECT_NEAR(phi_coefficient({2, {44, 42, 56, 235}}), 0.303391, 1e-6);
  EXPECT_NEAR(phi_coefficient({2, {35, 49, 50, 241}}), 0.243820, 1e-6);
}

TEST(Metrics, AgreeWithScikitLearnOnRandomCases) {
  struct Case {
    unsigned seed;
    int count, classes, levels;
    std::array<double, 9> expected;  // From scikit-learn 1.9, in the order of kMetricInfos.
  };
  // clang-format off
  for (const Case& c : std::vector<Case>{
      {1, 60, 2, 1000, {0.823565, 0.666667, 0.717949, 0.560000, 0.800000, 0.700000, 0.692308, 0.608696, 0.372104}},
      {2, 200, 2, 8,   {0.779677, 0.391304, 0.862595, 0.600000, 0.729032, 0.700000, 0.626950, 0.473684, 0.289035}},
      {3, 45, 2, 20,   {0.784856, 0.538462, 0.781250, 0.500000, 0.806452, 0.711111, 0.659856, 0.518519, 0.313011}},
      {4, 377, 2, 100, {0.786322, 0.701031, 0.639286, 0.402367, 0.860577, 0.655172, 0.670158, 0.511278, 0.299139}},
      {5, 90, 3, 1000, {0.776256, 0.669226, 0.842810, 0.657287, 0.832619, 0.688889, 0.669226, 0.650817, 0.503837}},
      {6, 150, 5, 10,  {0.762988, 0.516871, 0.876051, 0.491134, 0.873523, 0.513333, 0.516871, 0.498572, 0.375759}}}) {
    // clang-format on
    const Metrics metrics =
        compute_metrics(random_infants(c.seed, c.count, c.classes, c.levels), c.classes);
    for (std::size_t i = 0; i < kMetricInfos.size(); ++i) {
      SCOPED_TRACE(fmt::format("{} of case {}", kMetricInfos[i].key, c.seed));
      const numeric::Estimate& estimate = metrics.*kMetricInfos[i].member;
      EXPECT_NEAR(estimate.value, c.expected[i], 1e-6);
      EXPECT_LT(estimate.low, estimate.value);
      EXPECT_GT(estimate.high, estimate.value);
    }
  }
}

TEST(Metrics, CurvesAndCalibrationAgreeWithScikitLearn) {
  const std::vector<ScoredInfant> infants = random_infants(2, 200, 2, 8);
  const std::vector<double> scores = scores_of(infants, 1);
  const ScoreCurves curves = score_curves(scores, labels_of(infants));
  EXPECT_EQ(curves.roc.size(), 9);
  EXPECT_NEAR(curves.average_precision, 0.658752683, 1e-9);
  EXPECT_NEAR(curves.brier, 0.17359375, 1e-9);

  const Decision decision = learn_decision(scores, labels_of(infants), {.calibrate = true});
  EXPECT_NEAR(decision.calibration->slope, 5.42330, 1e-3);
  EXPECT_NEAR(decision.calibration->intercept, -2.94130, 1e-3);
}

TEST(Metrics, CalibrationBinsKeepEqualScoresTogether) {
  const std::vector<CalibrationBin> bins =
      score_curves(std::vector{0.1, 0.3, 0.6, 0.6, 0.6, 0.8}, std::vector{0, 1, 0, 1, 1, 1})
          .calibration;
  ASSERT_EQ(bins.size(), 2);
  EXPECT_DOUBLE_EQ(bins[0].mean_score, 0.2);
  EXPECT_EQ(bins[0].observed.value, 0.5);
  EXPECT_EQ(bins[1].infants, 4);
  EXPECT_EQ(bins[1].observed.value, 0.75);
  EXPECT_TRUE(score_curves(std::vector{-1.0, 2.0}, std::vector{0, 1}).calibration.empty());
}

// The expected values are from DeLong's definition over all pairs, in NumPy.
TEST(Metrics, AucIntervalsAndDifferencesAreDeLongs) {
  const numeric::Estimate tied = auc_estimate(fit_auc(random_infants(3, 45, 2, 20), 2));
  EXPECT_NEAR(tied.low, 0.640909313, 1e-9);
  EXPECT_NEAR(tied.high, 0.928802226, 1e-9);

  const std::vector<ScoredInfant> first = random_infants(4, 377, 2, 100);
  std::vector<ScoredInfant> second = first;
  for (ScoredInfant& infant : second) {
    infant.class_scores[1] = (infant.class_scores[1] + 1 - infant.class_scores[0]) / 2;
  }
  const PairedDifference auc = compare_predictors(first, second, 2).auc;
  EXPECT_NEAR(auc.difference.value, -0.092083947, 1e-9);
  EXPECT_NEAR(auc.difference.low, -0.130760504, 1e-9);
  EXPECT_NEAR(auc.p, 3.0648675e-6, 1e-12);
}

TEST(Metrics, APerfectResultOnTwelveInfantsKeepsWideIntervals) {
  const Metrics metrics = compute_metrics(infants_of(4, 0, 0, 8), 2);
  for (const MetricInfo& info : kMetricInfos) {
    SCOPED_TRACE(info.key);
    EXPECT_EQ((metrics.*info.member).value, 1);
    EXPECT_EQ((metrics.*info.member).high, 1);
    EXPECT_LT((metrics.*info.member).low, 0.8);
  }
  expect_percent(metrics.accuracy, {100, 73.5, 100}, 0.05);
  EXPECT_NEAR(metrics.auc.low, 0.661917465, 1e-8);  // Newcombe's equation, solved with SciPy.
}

TEST(Metrics, IntervalsHoldTheTruthInOverNineCohortsOfTen) {
  constexpr int kRuns = 3000;
  constexpr int kRunsWithDraws = 300;
  std::mt19937 random(1);
  std::normal_distribution<double> normal;
  const auto below = [](double z) { return std::erfc(-z / std::sqrt(2)) / 2; };
  for (const auto& [positives, negatives, shift] :
       {std::tuple(4, 8, 1.8), std::tuple(12, 40, 1.0)}) {
    int auc_held = 0;
    int balanced_held = 0;
    for (int run = 0; run < kRuns; ++run) {
      std::vector<int> labels(positives, 1);
      labels.resize(positives + negatives);
      std::vector<double> scores;
      scores.reserve(labels.size());
      for (const int label : labels) {
        scores.push_back(below(normal(random) + shift * (label - 0.5)));
      }
      const auto holds = [](const numeric::Estimate& e, double x) {
        return e.low <= x && x <= e.high;
      };
      auc_held += holds(auc_estimate(fit_auc(scores, labels)), below(shift / std::sqrt(2)));
      if (run < kRunsWithDraws) {
        const Metrics metrics = compute_metrics(join_by_infant(recordings_of(labels, scores)), 2);
        balanced_held += holds(metrics.balanced_accuracy, below(shift / 2));
      }
    }
    EXPECT_GT(auc_held, 0.9 * kRuns) << positives;
    EXPECT_GT(balanced_held, 0.9 * kRunsWithDraws) << positives;
  }
}

TEST(Metrics, AFigureWithoutADenominatorIsUndefined) {
  const Metrics none_positive = compute_metrics(infants_of(0, 4, 0, 8), 2);
  EXPECT_TRUE(std::isnan(none_positive.ppv.value));
  EXPECT_TRUE(std::isnan(none_positive.ppv.low));
  EXPECT_TRUE(std::isnan(none_positive.mcc.value));
  EXPECT_EQ(none_positive.f1.value, 0);
  EXPECT_EQ(none_positive.auc.value, 0.5);
  EXPECT_LT(none_positive.auc.low, 0.3);

  const Metrics one_class = compute_metrics(infants_of(3, 1, 0, 0), 2);
  EXPECT_TRUE(std::isnan(one_class.auc.value));
  EXPECT_TRUE(std::isnan(one_class.specificity.value));
  EXPECT_EQ(one_class.sensitivity.value, 0.75);
}

TEST(Metrics, AnInfantCountsOnceWithTheMeanOfItsRecordings) {
  std::vector<ScoredRecording> recordings = recordings_of({1, 1, 1, 0}, {0.9, 0.4, 0.35, 0.5});
  recordings[1].infant = recordings[2].infant = recordings[0].infant;
  const std::vector<ScoredInfant> infants = join_by_infant(recordings);
  ASSERT_EQ(infants.size(), 2);
  EXPECT_DOUBLE_EQ(infants[0].class_scores[1], 0.55);
  EXPECT_EQ(infants[0].predicted, 1);
  EXPECT_EQ(infants[1].predicted, 0);  // On the threshold is not above it.
}

TEST(Metrics, PredictorsAreComparedOnTheInfantsThatBothScored) {
  std::vector<ScoredInfant> second = infants_of(3, 7, 0, 10);
  second.pop_back();
  const PairComparison pair = compare_predictors(infants_of(9, 1, 2, 8), second, 2);
  EXPECT_EQ(pair.infants, 19);
  EXPECT_THAT(pair.agreement.values, ElementsAre(8, 0, 8, 3));
  EXPECT_DOUBLE_EQ(pair.sensitivity.difference.value, 0.6);
  EXPECT_NEAR(pair.sensitivity.p, 2.0 / 64, 1e-12);  // Six disagree, all one way.
  EXPECT_DOUBLE_EQ(pair.specificity.difference.value, -2.0 / 9);

  const PairComparison same = compare_predictors(second, second, 2);
  EXPECT_LT(same.accuracy.difference.low, -0.1);
  EXPECT_EQ(same.phi, 1);
}

TEST(DecisionRule, ChoosesTheThresholdThatItsRuleAsksFor) {
  const std::vector scores = {0.1, 0.2, 0.3, 0.4, 0.45, 0.6, 0.7, 0.8, 0.9, 1.0};
  const std::vector labels = {0, 1, 0, 0, 0, 1, 1, 0, 1, 1};
  const auto threshold = [&](std::string_view rule) {
    return learn_decision(scores, labels, with_threshold_rule({}, rule)).threshold;
  };
  EXPECT_DOUBLE_EQ(threshold("youden"), 0.525);
  EXPECT_DOUBLE_EQ(threshold("sensitivity=0.9"), 0.15);
  EXPECT_DOUBLE_EQ(threshold("sensitivity=0.8"), 0.525);
  EXPECT_DOUBLE_EQ(threshold("specificity=1"), 0.85);
  EXPECT_EQ(threshold("0.6"), 0.6);
  for (const char* wrong : {"60", "sensitivity=90", "best", "", "nan"}) {
    EXPECT_THAT([&] { threshold(wrong); }, FailsWith("`threshold`"));
  }
}

TEST(DecisionRule, ReachesItsSensitivityWhenAPositiveScoresZeroOrJustOverANegative) {
  const std::vector labels = {0, 1, 1};
  const DecisionOptions all_positives = with_threshold_rule({}, "sensitivity=1");
  for (const std::vector<double>& scores : {std::vector{0.2, 0.0, 0.9}, {0.3, 0.1 + 0.2, 0.9}}) {
    const Decision decision = learn_decision(scores, labels, all_positives);
    EXPECT_EQ(decide(decision, std::array{1 - scores[1], scores[1]}), 1) << scores[1];
  }
}

TEST(DecisionRule, ACalibrationNeverTurnsTheScoresAround) {
  for (const std::vector<double>& scores :
       {std::vector{0.9, 0.8, 0.7, 0.1}, {0.5, 0.5, 0.5, 0.5}}) {
    const Calibration calibration =
        *learn_decision(scores, std::vector{0, 0, 0, 1}, {.calibrate = true}).calibration;
    EXPECT_GT(calibration.slope, 0);
    EXPECT_NEAR(calibration.probability(0.5), (3 * 0.2 + 2.0 / 3) / 4, 1e-3);  // Platt's targets.
  }
}

/// Forty infants, of which the given number of positives are scored as negatives are.
MethodPredictions missing(std::string name, int missed) {
  std::vector<int> labels(20, 1);
  labels.resize(40);
  std::vector<double> scores(40, 0.2);
  std::fill_n(scores.begin(), 20 - missed, 0.8);
  return {.name = std::move(name), .recordings = recordings_of(labels, scores)};
}

EvaluationVerdict verdict_of(std::vector<MethodPredictions> predictors) {
  return assess_predictions({.classes = {"no", "yes"}, .predictors = std::move(predictors)}, {})
      .verdict;
}

TEST(Verdict, SaysFirstThatAControlDoesAsWell) {
  const EvaluationVerdict verdict =
      verdict_of({missing("control:age", 4), missing("good", 0), missing("fair", 4)});
  EXPECT_EQ(verdict.headline, "A control does as well as a method");
  EXPECT_THAT(verdict.statements,
              ElementsAre(HasSubstr("Age alone does as well as fair: AUC 0.90 against 0.90"),
                          HasSubstr("good is not clearly better than age alone")));
  EXPECT_THAT(
      verdict_of(
          {missing("m", 4), missing("control:age", 2), missing("control:tracking-quality", 0)})
          .statements,
      ElementsAre(HasSubstr("or better: AUC 1.00 against 0.90. So does age alone (0.95).")));
}

TEST(Verdict, ClearsAMethodOnlyIfItBeatsEveryControlAndChance) {
  EXPECT_EQ(verdict_of({missing("m", 2), missing("control:age", 20)}).kind, Kind::kAboveControls);
  EXPECT_EQ(verdict_of({missing("m", 2), missing("control:age", 20), missing("control:x", 3)}).kind,
            Kind::kNotAboveControl);
  EXPECT_EQ(verdict_of({missing("m", 19), missing("control:age", 20)}).kind, Kind::kNotAboveChance);
  EXPECT_EQ(verdict_of({missing("m", 2), {.name = "control:age"}}).kind, Kind::kNoControls);
}

TEST(Subgroups, SplitByAgeAndKeepRecordingsWithoutOne) {
  std::vector<ScoredRecording> recordings = recordings_of({1, 0, 1, 0}, {0.9, 0.1, 0.2, 0.3});
  recordings[0].age_days = 9 * 7;
  recordings[1].age_days = 12 * 7 - 1;
  recordings[2].age_days = -1;
  const std::vector<Subgroup> bands = by_age_band(recordings, 2);
  ASSERT_EQ(bands.size(), 3);
  EXPECT_EQ(bands[0].name, "Before term");
  EXPECT_EQ(bands[0].metrics.sensitivity.value, 0);
  EXPECT_EQ(bands[1].name, "9 to 11 weeks");
  EXPECT_EQ(bands[1].metrics.auc.value, 1);
  EXPECT_EQ(bands[2].name, "Not given");
  EXPECT_TRUE(by_site(recordings, 2).empty());
}

TEST(Subgroups, CompareScoresByAColumnAlsoWithinOneClass) {
  const auto recordings = recordings_of({1, 1, 1, 1, 1, 1, 0, 0, 0, 0},
                                        {0.6, 0.62, 0.64, 0.8, 0.9, 0.95, 0.1, 0.2, 0.3, 0.4});
  const Target severity{"severity", {"mild", "none", "severe"}, {0, 0, 0, 2, 2, 2, 1, 1, 1, {}}};
  const std::vector<ScoresByColumn> results = scores_by_column(recordings, 2, severity);

  ASSERT_EQ(results.size(), 2);  // The negatives have one value only.
  EXPECT_EQ(results[0].left_out, 1);
  EXPECT_NEAR(results[0].kruskal_wallis->h, 7.2, 1e-12);
  // Three against three, fully apart: 2 of 20 arrangements, and three pairs.
  EXPECT_NEAR(results[0].pairs[0].p_bonferroni, 0.3, 1e-12);
  EXPECT_EQ(results[1].within, 1);
  EXPECT_EQ(results[1].groups[1].median, 0.9);
  EXPECT_NEAR(results[1].pairs[0].p_bonferroni, 0.1, 1e-12);
}

}  // namespace
}  // namespace kinfant::evaluation
