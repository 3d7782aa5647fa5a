#include "evaluation/auc.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "kinfant/point.h"
#include "numeric/rank_tests.h"

namespace kinfant::evaluation {
namespace {

// With fewer infants in a class, a variance estimated from them cannot be trusted.
constexpr int kMinClassForDeLong = 10;

/// DeLong's covariance, summed within each class since their sizes are taken as given.
double covariance(const AucFit& a, const AucFit& b) {
  struct Sums {
    double count = 0;
    double a = 0;
    double b = 0;
    double product = 0;
  };
  std::map<int, Sums> classes;
  for (std::size_t i = 0; i < a.labels.size(); ++i) {
    Sums& sums = classes[a.labels[i]];
    sums.count += 1;
    sums.a += a.influences[i];
    sums.b += b.influences[i];
    sums.product += a.influences[i] * b.influences[i];
  }
  double total = 0;
  for (const auto& [label, sums] : classes) {
    if (sums.count > 1) {
      total += (sums.count * sums.product - sums.a * sums.b) / (sums.count - 1);
    }
  }
  return total;
}

double standard_error(const AucFit& fit) { return std::sqrt(std::max(covariance(fit, fit), 0.0)); }

int smallest_class(const AucFit& fit) {
  std::vector<int> sizes(std::ranges::max(fit.labels) + 1);
  for (const int label : fit.labels) {
    ++sizes[label];
  }
  return std::ranges::min(sizes);
}

bool delong_holds(const AucFit& fit) {
  constexpr double kRoundingError = 1e-9;
  const double margin = numeric::kZ95 * standard_error(fit);
  return smallest_class(fit) >= kMinClassForDeLong && margin > kRoundingError &&
         margin < std::min(fit.value, 1 - fit.value);
}

/// The true area, between the observed one and `end`, from which that is just 1.96 standard errors
/// away. The variance is Hanley and McNeil's, with both classes' sizes replaced by their mean.
double score_limit(const AucFit& fit, double end) {
  const double few = smallest_class(fit);
  const double rest = fit.labels.size() - few;
  const auto is_plausible = [&](double area) {
    const double shape = (1 - area) / (2 - area) + area / (1 + area);
    const double variance = area * (1 - area) * (1 + ((few + rest) / 2 - 1) * shape) / (few * rest);
    return std::abs(area - fit.value) <= numeric::kZ95 * std::sqrt(variance);
  };
  constexpr int kHalvings = 50;
  double inside = fit.value;
  for (int i = 0; i < kHalvings; ++i) {
    const double middle = (inside + end) / 2;
    (is_plausible(middle) ? inside : end) = middle;
  }
  return inside;
}

}  // namespace

AucFit fit_auc(std::span<const double> scores, std::span<const int> labels) {
  std::array<std::vector<double>, 2> sorted;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    sorted[labels[i]].push_back(scores[i]);
  }
  AucFit fit{kMissing, {labels.begin(), labels.end()}, std::vector<double>(labels.size())};
  if (sorted[0].empty() || sorted[1].empty()) {
    return fit;
  }
  std::ranges::sort(sorted[0]);
  std::ranges::sort(sorted[1]);

  // The number of the other class that each infant is ranked rightly against.
  std::vector<double> wins(scores.size());
  double total = 0;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    const std::vector<double>& others = sorted[1 - labels[i]];
    const auto equals = std::ranges::equal_range(others, scores[i]);
    const double below = (equals.begin() - others.begin()) + equals.size() / 2.0;
    wins[i] = labels[i] == 1 ? below : others.size() - below;
    total += labels[i] * wins[i];
  }
  fit.value = total / (static_cast<double>(sorted[0].size()) * sorted[1].size());
  for (std::size_t i = 0; i < scores.size(); ++i) {
    fit.influences[i] =
        (wins[i] / sorted[1 - labels[i]].size() - fit.value) / sorted[labels[i]].size();
  }
  return fit;
}

AucFit fit_auc(const std::vector<std::vector<double>>& scores_by_class,
               std::span<const int> labels) {
  const int count = static_cast<int>(scores_by_class.size());
  if (count == 2) {
    return fit_auc(scores_by_class[1], labels);
  }
  AucFit mean{0, {labels.begin(), labels.end()}, std::vector<double>(labels.size())};
  for (int label = 0; label < count; ++label) {
    const AucFit one = fit_auc(scores_by_class[label], membership(labels, label));
    mean.value += one.value;
    for (std::size_t i = 0; i < labels.size(); ++i) {
      mean.influences[i] += one.influences[i] / count;
    }
  }
  mean.value /= count;
  return mean;
}

AucFit fit_auc(std::span<const ScoredInfant> infants, int class_count) {
  std::vector<std::vector<double>> scores(class_count);
  for (int label = 0; label < class_count; ++label) {
    scores[label] = scores_of(infants, label);
  }
  return fit_auc(scores, labels_of(infants));
}

numeric::Estimate auc_estimate(const AucFit& fit) {
  if (std::isnan(fit.value)) {
    return {};
  }
  const double margin = numeric::kZ95 * standard_error(fit);
  if (delong_holds(fit)) {
    return {fit.value, fit.value - margin, fit.value + margin};
  }
  return {fit.value, std::clamp(fit.value - margin, 0.0, score_limit(fit, 0)),
          std::clamp(fit.value + margin, score_limit(fit, 1), 1.0)};
}

PairedDifference auc_difference(const AucFit& a, const AucFit& b) {
  if (std::isnan(a.value) || std::isnan(b.value)) {
    return {.p = kMissing};
  }
  const double errors = standard_error(a) * standard_error(b);
  const double correlation = errors > 0 ? std::clamp(covariance(a, b) / errors, -1.0, 1.0) : 0;
  const numeric::Estimate difference =
      numeric::estimate_difference(auc_estimate(a), auc_estimate(b), correlation);
  if (!delong_holds(a) || !delong_holds(b)) {
    return {difference, kMissing};
  }
  const double error = (difference.high - difference.value) / numeric::kZ95;
  return {difference, difference.value == 0 ? 1 : numeric::normal_p(difference.value / error)};
}

}  // namespace kinfant::evaluation
