#include "evaluation/permutations.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "evaluation/auc.h"
#include "evaluation/fit_pool.h"
#include "evaluation/learning.h"
#include "numeric/shuffle.h"

namespace kinfant::evaluation {
namespace {

/// Families that may trade places, each as its infants.
using Exchangeable = std::vector<std::vector<int>>;

std::vector<Exchangeable> exchangeable_families(const FoldPlan& plan) {
  std::map<int, std::set<int>> infants;
  std::map<int, std::set<std::string>> sites;
  for (const methods::LabelledRecording* recording : plan.recordings) {
    infants[recording->group].insert(recording->infant_index);
    sites[recording->group].insert(recording->site);
  }
  std::map<std::tuple<std::size_t, std::set<std::string>, bool>, Exchangeable> alike;
  for (const auto& [group, members] : infants) {
    const bool tested = plan.folds->of_infant.at(*members.begin()) != Folds::kTrainingOnly;
    alike[{members.size(), sites.at(group), tested}].emplace_back(members.begin(), members.end());
  }
  std::vector<Exchangeable> strata;
  strata.reserve(alike.size());
  for (auto& [key, families] : alike) {
    strata.push_back(std::move(families));
  }
  return strata;
}

/// Whether the labels of the tested families can be dealt out in at least `least` ways.
bool has_arrangements(const FoldPlan& plan, std::span<const Exchangeable> strata, double least) {
  std::map<int, int> label_of;
  for (const methods::Example& example : plan.examples) {
    label_of[example.infant] = example.label;
  }
  double count = 1;  // A product of multinomial coefficients, built a family at a time.
  for (const Exchangeable& families : strata) {
    if (plan.folds->of_infant.at(families.front().front()) == Folds::kTrainingOnly) {
      continue;
    }
    std::map<std::vector<int>, int> with_labels;
    for (int dealt = 0; std::vector<int> labels : families) {
      std::ranges::transform(labels, labels.begin(), [&](int infant) { return label_of[infant]; });
      count = count * ++dealt / ++with_labels[labels];
    }
  }
  return count >= least;
}

/// Each infant keeps its features and takes all else from another, which leaves the folds and
/// their classes as they were.
std::vector<methods::Example> permuted(std::vector<methods::Example> examples,
                                       std::span<const Exchangeable> strata, std::uint64_t seed,
                                       std::uint64_t round) {
  std::map<int, methods::Example> of_infant;
  for (const methods::Example& example : examples) {
    of_infant.emplace(example.infant, example);
  }
  std::map<int, int> partner;
  for (std::uint64_t stream = (round + 1) << 32; const Exchangeable& families : strata) {
    const std::vector<int> order =
        numeric::shuffled_indices(static_cast<int>(families.size()), seed, stream++);
    for (std::size_t f = 0; f < families.size(); ++f) {
      for (std::size_t i = 0; i < families[f].size(); ++i) {
        partner[families[f][i]] = families[order[f]][i];
      }
    }
  }
  for (methods::Example& example : examples) {
    const methods::Features* features = example.features;
    example = of_infant.at(partner.at(example.infant));
    example.features = features;
  }
  return examples;
}

}  // namespace

std::vector<double> permuted_aucs(const FoldPlan& plan, int first, int end,
                                  const methods::FitOptions& options) {
  const methods::Learner& method = *plan.ready().method;
  const std::vector<Exchangeable> strata = exchangeable_families(plan);
  constexpr double kLeastArrangements = 20;
  if (!has_arrangements(plan, strata, kLeastArrangements)) {
    return {};
  }
  const int at_once =
      fits_at_once(end - first, concurrent_fits(method, plan.examples), options.threads);
  return map_fits(end - first, at_once, "", options, [&](int i, const methods::FitOptions& own) {
    const std::vector<methods::Example> dealt =
        permuted(plan.examples, strata, options.seed, first + i);
    // Neither a threshold nor a calibration moves the AUC, so none is learned.
    const InfantMeans means = infant_means(
        dealt, score_held_out(method, dealt, checked_splits(plan, dealt), own, at_once));
    return fit_auc(means.by_class, means.labels).value;
  });
}

}  // namespace kinfant::evaluation
