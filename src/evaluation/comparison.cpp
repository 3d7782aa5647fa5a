#include "evaluation/comparison.h"

#include <algorithm>
#include <array>
#include <optional>

#include "kinfant/point.h"
#include "numeric/rank_tests.h"

namespace kinfant::evaluation {
namespace {

std::vector<ScoredInfant> also_in(std::span<const ScoredInfant> others,
                                  std::span<const ScoredInfant> own) {
  std::vector<ScoredInfant> shared;
  std::ranges::set_intersection(own, others, std::back_inserter(shared), {}, &ScoredInfant::infant,
                                &ScoredInfant::infant);
  return shared;
}

/// Of the share of right answers, among all infants or among those of one class.
PairedDifference share_difference(std::span<const ScoredInfant> a, std::span<const ScoredInfant> b,
                                  std::optional<int> label) {
  std::array<std::array<int, 2>, 2> right{};  // By whether `a` is right, then `b`.
  int count = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (label.value_or(a[i].label) == a[i].label) {
      ++right[a[i].predicted == a[i].label ? 1 : 0][b[i].predicted == b[i].label ? 1 : 0];
      ++count;
    }
  }
  if (count == 0) {
    return {.p = kMissing};
  }
  const auto [neither, only_b] = right[0];
  const auto [only_a, both] = right[1];
  // Newcombe (1998) shrinks a positive correlation, so that full agreement keeps an interval.
  const double excess = 1.0 * both * neither - 1.0 * only_a * only_b;
  const double shrinkage = excess > 0 ? std::max(excess - count / 2.0, 0.0) / excess : 1;
  return {
      numeric::estimate_difference(
          numeric::exact_share(both + only_a, count), numeric::exact_share(both + only_b, count),
          shrinkage * phi_coefficient({2, {neither, only_b, only_a, both}})),
      numeric::sign_test_p(only_a, only_b)};
}

}  // namespace

PairComparison compare_predictors(std::span<const ScoredInfant> first,
                                  std::span<const ScoredInfant> second, int class_count) {
  const std::vector<ScoredInfant> a = also_in(second, first);
  const std::vector<ScoredInfant> b = also_in(first, second);
  const AucFit auc_a = fit_auc(a, class_count);
  const AucFit auc_b = fit_auc(b, class_count);
  const PairedDifference none{.p = kMissing};
  PairComparison comparison{.infants = static_cast<int>(a.size()),
                            .first_auc = auc_a.value,
                            .second_auc = auc_b.value,
                            .auc = auc_difference(auc_a, auc_b),
                            .accuracy = share_difference(a, b, std::nullopt),
                            .sensitivity = class_count == 2 ? share_difference(a, b, 1) : none,
                            .specificity = class_count == 2 ? share_difference(a, b, 0) : none,
                            .agreement = ConfusionMatrix::zeros(class_count, class_count)};
  for (std::size_t i = 0; i < a.size(); ++i) {
    ++comparison.agreement.row(a[i].predicted)[b[i].predicted];
  }
  comparison.phi = phi_coefficient(comparison.agreement);
  return comparison;
}

}  // namespace kinfant::evaluation
