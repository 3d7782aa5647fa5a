#include "evaluation/within_sites.h"

#include <algorithm>
#include <map>
#include <set>

#include "evaluation/auc.h"

namespace kinfant::evaluation {
namespace {

using Stratum = std::vector<int>;  // Places among the infants.

std::vector<Stratum> strata_of(const PredictorResult& result) {
  std::map<std::string_view, std::set<std::string_view>> sites_of;
  for (const ScoredRecording& recording : result.predictions.recordings) {
    sites_of[recording.infant].insert(recording.site);
  }
  std::map<std::set<std::string_view>, Stratum> at_sites;
  for (int i = 0; i < std::ssize(result.infants); ++i) {
    at_sites[sites_of.at(result.infants[i].infant)].push_back(i);
  }
  std::vector<Stratum> strata;
  Stratum alone;
  for (auto& [sites, members] : at_sites) {
    if (members.size() == 1) {
      alone.push_back(members.front());
    } else {
      strata.push_back(std::move(members));
    }
  }
  if (!alone.empty()) {
    strata.push_back(std::move(alone));
  }
  return strata;
}

}  // namespace

std::optional<numeric::Estimate> auc_within_sites(const PredictorResult& result) {
  const std::vector<Stratum> strata = strata_of(result);
  if (strata.size() < 2) {
    return std::nullopt;
  }
  // Each site's area for each class against the rest, weighted by its number of pairs.
  double wins = 0;
  double pairs = 0;
  std::map<int, double> influences;  // Of the infants that are in any pair.
  for (const Stratum& stratum : strata) {
    for (const ClassResult& own : result.classes) {
      std::vector<double> scores;
      std::vector<int> members;
      for (const int i : stratum) {
        scores.push_back(result.infants[i].class_scores[own.label]);
        members.push_back(result.infants[i].label == own.label ? 1 : 0);
      }
      const double count = 1.0 * std::ranges::count(members, 1) * std::ranges::count(members, 0);
      if (count == 0) {
        continue;
      }
      const AucFit fit = fit_auc(scores, members);
      wins += count * fit.value;
      pairs += count;
      for (std::size_t k = 0; k < stratum.size(); ++k) {
        influences[stratum[k]] += count * fit.influences[k];
      }
    }
  }
  if (pairs == 0) {
    return numeric::Estimate();
  }
  AucFit pooled{.value = wins / pairs};
  std::map<int, int> renumbered;  // Not every class need be left.
  for (const auto& [i, influence] : influences) {
    const int next = static_cast<int>(renumbered.size());
    pooled.labels.push_back(renumbered.emplace(result.infants[i].label, next).first->second);
    pooled.influences.push_back(influence / pairs);
  }
  return auc_estimate(pooled);
}

}  // namespace kinfant::evaluation
