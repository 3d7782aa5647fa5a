#include "evaluation/evaluation.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/interrupt.h"
#include "evaluation/cautions.h"
#include "evaluation/verdict.h"
#include "evaluation/within_sites.h"
#include "numeric/statistics.h"

namespace kinfant::evaluation {
namespace {

/// Every 0.05 for scores from 0 to 1, and otherwise every twentieth of the infants.
std::set<double> threshold_grid(std::span<const double> scores) {
  constexpr int kSteps = 20;
  const auto [least, most] = std::ranges::minmax(scores);
  std::set<double> grid;
  for (int step = 1; step < kSteps; ++step) {
    const double share = static_cast<double>(step) / kSteps;
    grid.insert(least >= 0 && most <= 1 ? share : numeric::quantile(scores, share));
  }
  return grid;
}

std::vector<ThresholdResult> threshold_results(std::span<const ScoredInfant> infants) {
  std::vector<ThresholdResult> results;
  for (const double threshold : threshold_grid(scores_of(infants, 1))) {
    ConfusionMatrix confusion = ConfusionMatrix::zeros(2, 2);
    for (const ScoredInfant& infant : infants) {
      ++confusion.row(infant.label)[decide({.threshold = threshold}, infant.class_scores)];
    }
    results.push_back({threshold, confusion, count_metrics(confusion)});
  }
  return results;
}

std::vector<double> thresholds_used(std::span<const ScoredRecording> recordings) {
  std::set<double> used;
  for (const ScoredRecording& recording : recordings) {
    if (recording.stated) {
      return {};
    }
    used.insert(recording.threshold);
  }
  return {used.begin(), used.end()};
}

bool has_same_score(std::span<const ScoredInfant> infants) {
  constexpr double kRoundingError = 1e-9;
  return std::ranges::all_of(infants, [&](const ScoredInfant& infant) {
    return std::ranges::equal(infant.class_scores, infants.front().class_scores,
                              [](double a, double b) { return std::abs(a - b) < kRoundingError; });
  });
}

std::vector<ClassResult> class_results(std::span<const ScoredInfant> infants, int class_count) {
  std::vector<ClassResult> results;
  for (int label = class_count == 2 ? 1 : 0; label < class_count; ++label) {
    const std::vector<ScoredInfant> two = one_against_rest(infants, label);
    results.push_back(
        {label, compute_metrics(two, 2), score_curves(scores_of(two, 1), labels_of(two))});
  }
  return results;
}

/// Calibration is judged on the probabilities, and all else on the scores.
ScoreCurves with_probabilities(ScoreCurves curves, std::span<const ScoredInfant> infants) {
  std::vector<double> probabilities(infants.size());
  std::ranges::transform(infants, probabilities.begin(), &ScoredInfant::probability);
  const ScoreCurves own = score_curves(probabilities, labels_of(infants));
  curves.calibration = own.calibration;
  curves.brier = own.brier;
  return curves;
}

PredictorResult assess_predictor(MethodPredictions predictions, int class_count,
                                 const std::vector<Target>& columns) {
  PredictorResult result{.predictions = std::move(predictions)};
  const std::vector<ScoredRecording>& recordings = result.predictions.recordings;
  result.infants = join_by_infant(recordings);
  result.confusion = confusion_of(result.infants, class_count);
  if (result.infants.empty()) {
    return result;
  }
  result.metrics = compute_metrics(result.infants, class_count);
  const auto [least, most] = std::ranges::minmax(result.infants, {}, &ScoredInfant::predicted);
  if (least.predicted == most.predicted && result.infants.size() > 1) {
    result.same_answer = least.predicted;
  }
  result.same_score = has_same_score(result.infants);
  if (!std::isnan(result.metrics.auc.value)) {
    result.classes = class_results(result.infants, class_count);
    result.auc_within_sites = auc_within_sites(result);
  }
  if (result.classes.size() == 1 && result.predictions.is_calibrated()) {
    result.classes[0].curves = with_probabilities(result.classes[0].curves, result.infants);
  }
  if (class_count == 2) {
    result.thresholds = threshold_results(result.infants);
    result.thresholds_used = thresholds_used(recordings);
  }
  result.age_bands = by_age_band(recordings, class_count);
  result.sites = by_site(recordings, class_count);
  for (const Target& column : columns) {
    std::ranges::move(scores_by_column(recordings, class_count, column),
                      std::back_inserter(result.by_column));
  }
  return result;
}

std::vector<PairComparison> compare_all(std::span<const PredictorResult> results, int class_count) {
  std::vector<PairComparison> comparisons;
  for (auto a = results.begin(); a != results.end() && !a->predictions.is_control(); ++a) {
    for (auto b = a + 1; b != results.end(); ++b) {
      throw_if_interrupted();
      PairComparison comparison = compare_predictors(a->infants, b->infants, class_count);
      comparison.first = a->predictions.name;
      comparison.second = b->predictions.name;
      if (comparison.infants > 0) {
        comparisons.push_back(std::move(comparison));
      }
    }
  }
  return comparisons;
}

}  // namespace

Results assess_predictions(PredictionSet set, const std::vector<Target>& columns) {
  const int class_count = static_cast<int>(set.classes.size());
  Results evaluation{.classes = std::move(set.classes), .simulated = set.simulated};
  std::ranges::stable_sort(set.predictors, {}, [](const MethodPredictions& predictions) {
    return std::pair(predictions.is_control(), predictions.is_column());
  });
  for (MethodPredictions& predictions : set.predictors) {
    throw_if_interrupted();
    evaluation.predictors.push_back(assess_predictor(std::move(predictions), class_count, columns));
  }
  evaluation.comparisons = compare_all(evaluation.predictors, class_count);
  evaluation.verdict =
      judge_methods(evaluation.predictors, evaluation.comparisons, evaluation.classes);
  evaluation.cautions = cautions_of(evaluation);
  return evaluation;
}

PermutationResult permutation_result(double auc, std::span<const double> permuted) {
  constexpr double kRoundingError = 1e-12;
  if (permuted.empty()) {
    return {};
  }
  const auto reached =
      std::ranges::count_if(permuted, [&](double own) { return !(own < auc - kRoundingError); });
  return {.count = static_cast<int>(permuted.size()),
          .p = (reached + 1.0) / (permuted.size() + 1),
          .mean_auc = numeric::mean(permuted),
          .auc_95th_percentile = numeric::quantile(permuted, 0.95)};
}

}  // namespace kinfant::evaluation
