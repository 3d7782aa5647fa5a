#include "evaluation/metrics.h"

#include <boost/random/gamma_distribution.hpp>
#include <cmath>
#include <numeric>
#include <random>

#include "evaluation/auc.h"

namespace kinfant::evaluation {
namespace {

using Table = numeric::Matrix<double>;

Table as_table(const ConfusionMatrix& counts) {
  return {counts.columns, {counts.values.begin(), counts.values.end()}};
}

struct Margins {
  std::vector<double> actual;
  std::vector<double> predicted;
  double total = 0;
  double right = 0;
};

Margins margins_of(const Table& table) {
  Margins margins{std::vector<double>(table.columns), std::vector<double>(table.columns)};
  for (int r = 0; r < table.columns; ++r) {
    for (int c = 0; c < table.columns; ++c) {
      margins.actual[r] += table.row(r)[c];
      margins.predicted[c] += table.row(r)[c];
    }
    margins.total += margins.actual[r];
    margins.right += table.row(r)[r];
  }
  return margins;
}

double matthews(const Margins& m) {
  const auto dot = [](const std::vector<double>& a, const std::vector<double>& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
  };
  const double square = m.total * m.total;
  return (m.right * m.total - dot(m.actual, m.predicted)) /
         std::sqrt((square - dot(m.actual, m.actual)) * (square - dot(m.predicted, m.predicted)));
}

/// Only the values, and no AUC. 0/0 makes the undefined ones NaN.
Metrics values_of(const Table& table) {
  const Margins m = margins_of(table);
  const auto mean_from = [&](int first, const auto& figure) {
    double sum = 0;
    for (int c = first; c < table.columns; ++c) {
      const double tp = table.row(c)[c];
      const double fp = m.predicted[c] - tp;
      sum += figure(tp, m.actual[c] - tp, fp, m.total - m.actual[c] - fp);
    }
    return numeric::Estimate{sum / (table.columns - first)};
  };
  const int first = table.columns == 2 ? 1 : 0;
  const auto recall = [](double tp, double fn, double, double) { return tp / (tp + fn); };
  return {
      .accuracy = {m.right / m.total},
      .balanced_accuracy = mean_from(0, recall),
      .sensitivity = mean_from(first, recall),
      .specificity = mean_from(first, [](auto, auto, auto fp, auto tn) { return tn / (tn + fp); }),
      .ppv = mean_from(first, [](auto tp, auto, auto fp, auto) { return tp / (tp + fp); }),
      .npv = mean_from(first, [](auto, auto fn, auto, auto tn) { return tn / (tn + fn); }),
      .f1 = mean_from(first,
                      [](auto tp, auto fn, auto fp, auto) { return 2 * tp / (2 * tp + fn + fp); }),
      .mcc = {matthews(m)}};
}

/// A table that the cohort might truly have, with the same number in each class. Half an infant is
/// added to the right answer and half shared among the wrong ones. Unlike a bootstrap, this allows
/// for errors that were not seen, so a perfect result keeps an interval.
Table draw_table(Table table, std::mt19937_64& random) {
  for (int r = 0; r < table.columns; ++r) {
    const std::span<double> row = table.row(r);
    const double size = std::reduce(row.begin(), row.end());
    for (int c = 0; c < table.columns; ++c) {
      const double prior = c == r ? 0.5 : 0.5 / (table.columns - 1);
      row[c] = boost::random::gamma_distribution<double>(row[c] + prior)(random);
    }
    const double sum = std::reduce(row.begin(), row.end());
    for (double& cell : row) {
      cell *= size / sum;
    }
  }
  return table;
}

Metrics with_drawn_intervals(const Table& table) {
  constexpr int kDraws = 4000;  // An interval's end then varies by about 1% of its width.
  std::mt19937_64 random(1);
  std::vector<Metrics> draws(kDraws);
  for (Metrics& draw : draws) {
    draw = values_of(draw_table(table, random));
  }
  Metrics metrics = values_of(table);
  std::vector<double> values(kDraws);
  for (const MetricInfo& info : kMetricInfos) {
    for (int i = 0; i < kDraws; ++i) {
      values[i] = (draws[i].*info.member).value;
    }
    metrics.*info.member = numeric::from_draws((metrics.*info.member).value, values);
  }
  return metrics;
}

}  // namespace

ConfusionMatrix confusion_of(std::span<const ScoredInfant> infants, int class_count) {
  ConfusionMatrix counts = ConfusionMatrix::zeros(class_count, class_count);
  for (const ScoredInfant& infant : infants) {
    ++counts.row(infant.label)[infant.predicted];
  }
  return counts;
}

Metrics count_metrics(const ConfusionMatrix& counts) {
  const Margins margins = margins_of(as_table(counts));
  Metrics metrics{.accuracy = numeric::exact_share(static_cast<int>(margins.right),
                                                   static_cast<int>(margins.total))};
  if (counts.columns == 2) {
    const int tn = counts.row(0)[0];
    const int fp = counts.row(0)[1];
    const int fn = counts.row(1)[0];
    const int tp = counts.row(1)[1];
    metrics.sensitivity = numeric::exact_share(tp, tp + fn);
    metrics.specificity = numeric::exact_share(tn, tn + fp);
    metrics.ppv = numeric::predictive_value(tp, fp, fn, tn);
    metrics.npv = numeric::predictive_value(tn, fn, fp, tp);
  }
  return metrics;
}

Metrics compute_metrics(std::span<const ScoredInfant> infants, int class_count) {
  const ConfusionMatrix counts = confusion_of(infants, class_count);
  const Metrics drawn = with_drawn_intervals(as_table(counts));
  Metrics metrics = count_metrics(counts);
  for (const MetricInfo& info : kMetricInfos) {
    if (std::isnan((metrics.*info.member).value)) {
      metrics.*info.member = drawn.*info.member;
    }
  }
  metrics.auc = auc_estimate(fit_auc(infants, class_count));
  return metrics;
}

double phi_coefficient(const ConfusionMatrix& table) {
  return matthews(margins_of(as_table(table)));
}

std::vector<ScoredInfant> one_against_rest(std::span<const ScoredInfant> infants, int label) {
  std::vector<ScoredInfant> result(infants.begin(), infants.end());
  for (ScoredInfant& infant : result) {
    const double score = infant.class_scores[label];
    infant.class_scores = {1 - score, score};
    infant.label = infant.label == label ? 1 : 0;
    infant.predicted = infant.predicted == label ? 1 : 0;
  }
  return result;
}

}  // namespace kinfant::evaluation
