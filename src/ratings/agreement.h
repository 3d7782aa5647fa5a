#pragma once

#include <map>
#include <string>
#include <vector>

#include "numeric/intervals.h"
#include "ratings/rating_store.h"

namespace kinfant::ratings {

/// Counts of recordings, by the first rater's category and then the second's.
using AgreementTable = std::vector<std::vector<int>>;

/// Cohen's unweighted kappa of a square table. It is undefined if the table is empty, or both
/// raters gave one and the same category throughout.
///
/// The 95% interval spans two: the large-sample one of Fleiss, Cohen and Everitt (1969), which
/// shrinks to a point at full agreement, and the exact one of the share agreed, on kappa's scale.
/// Both are those of a sample that is `design_effect` times smaller.
[[nodiscard]] numeric::Estimate cohens_kappa(const AgreementTable& counts,
                                             double design_effect = 1);

struct PeriodAgreement {
  MovementPeriod period = MovementPeriod::kWrithing;
  std::vector<std::string> categories;  // All of the period's, in the order of `counts`.
  AgreementTable counts;
  int recordings = 0;
  int agreed = 0;
  std::map<std::string, int> recordings_by_infant;
  numeric::Estimate kappa;
};

/// How two raters agree, over the recordings to which both gave a category blind.
struct RaterAgreement {
  std::string first;
  std::string second;
  /// Those in which both rated a recording. They are not pooled, since the infant's age tells the
  /// period, and agreeing on that would pass for agreeing on the movements.
  std::vector<PeriodAgreement> periods;
  // The recordings that are in no period's table.
  int both_not_assessable = 0;
  int one_not_assessable = 0;
  int other_period = 0;  // The two chose from different sets.
  int not_blind = 0;     // Both gave a category, and one had not done so blind.
};

/// For each pair of raters who have a recording in common. `infants` has each recording's infant
/// by its key. The intervals allow for an infant's recordings being rated wholly alike.
[[nodiscard]] std::vector<RaterAgreement> agreement_of(
    const StudyRatings& ratings, const std::map<std::string, std::string>& infants);

}  // namespace kinfant::ratings
