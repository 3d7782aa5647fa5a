#include "evaluation/curves.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace kinfant::evaluation {
namespace {

int count_of(const ScoreCut& cut) { return cut.true_positives + cut.false_positives; }

std::vector<CalibrationBin> calibration_bins(std::span<const ScoreCut> cuts) {
  constexpr int kInfantsPerBin = 10;  // At least, where there are enough for two bins.
  constexpr int kMaxBins = 10;
  const int total = count_of(cuts.back());
  const int bin_count = std::clamp(total / kInfantsPerBin, 2, kMaxBins);
  const auto bin_reached = [&](const ScoreCut& cut) {
    return 1L * count_of(cut) * bin_count / total;
  };

  std::vector<CalibrationBin> bins;
  const ScoreCut* start = &cuts.front();
  double score_sum = 0;
  for (std::size_t i = 1; i < cuts.size(); ++i) {
    score_sum += cuts[i].lowest_score * (count_of(cuts[i]) - count_of(cuts[i - 1]));
    if (bin_reached(cuts[i]) > bin_reached(*start)) {
      const int infants = count_of(cuts[i]) - count_of(*start);
      bins.push_back(
          {infants, score_sum / infants,
           numeric::exact_share(cuts[i].true_positives - start->true_positives, infants)});
      start = &cuts[i];
      score_sum = 0;
    }
  }
  std::ranges::reverse(bins);
  return bins;
}

double brier_score(std::span<const double> scores, std::span<const int> labels) {
  double sum = 0;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    sum += std::pow(scores[i] - labels[i], 2);
  }
  return sum / scores.size();
}

}  // namespace

std::vector<ScoreCut> score_cuts(std::span<const double> scores, std::span<const int> labels) {
  std::vector<std::pair<double, int>> ranked(scores.size());
  for (std::size_t i = 0; i < scores.size(); ++i) {
    ranked[i] = {scores[i], labels[i]};
  }
  std::ranges::sort(ranked, std::greater());
  std::vector<ScoreCut> cuts = {{.lowest_score = std::numeric_limits<double>::infinity()}};
  for (const auto& [score, label] : ranked) {
    if (score != cuts.back().lowest_score) {
      cuts.push_back({score, cuts.back().true_positives, cuts.back().false_positives});
    }
    ++(label == 1 ? cuts.back().true_positives : cuts.back().false_positives);
  }
  return cuts;
}

ScoreCurves score_curves(std::span<const double> scores, std::span<const int> labels) {
  const std::vector<ScoreCut> cuts = score_cuts(scores, labels);
  const double positives = cuts.back().true_positives;
  const double negatives = cuts.back().false_positives;
  ScoreCurves curves{.roc = {{0, 0}}, .average_precision = 0};
  for (const ScoreCut& cut : std::span(cuts).subspan(1)) {
    const double recall = cut.true_positives / positives;
    const double precision = static_cast<double>(cut.true_positives) / count_of(cut);
    curves.average_precision += precision * (recall - curves.roc.back().y);
    curves.roc.push_back({cut.false_positives / negatives, recall});
    curves.precision_recall.push_back({recall, precision});
  }
  if (cuts[1].lowest_score <= 1 && cuts.back().lowest_score >= 0) {
    curves.calibration = calibration_bins(cuts);
    curves.brier = brier_score(scores, labels);
  }
  return curves;
}

}  // namespace kinfant::evaluation
