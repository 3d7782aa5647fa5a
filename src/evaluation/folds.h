#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "methods/example_set.h"

namespace kinfant::evaluation {

inline constexpr int kDefaultFoldCount = 5;

struct Fold {
  std::string name;
  std::string site;  // If not empty, no family that was recorded there is learned from.
};

/// Which infants are held out together. All of a family are in one fold.
struct Folds {
  static constexpr int kTrainingOnly = -1;

  std::vector<Fold> folds;
  std::map<int, int> of_infant;  // From `Example::infant` to a place in `folds`, or kTrainingOnly.
  std::map<std::string, std::set<int>> groups_at_site;  // For the folds that name a site.
};

/// Spreads each class evenly over `count` folds, or over as many as there are families.
[[nodiscard]] Folds stratified_folds(std::span<const methods::Example> examples, int count,
                                     std::uint64_t seed);
[[nodiscard]] Folds stratified_folds(const methods::ExampleSet& examples, int count,
                                     std::uint64_t seed);

/// A fold for each infant, or for each family where one is given.
[[nodiscard]] Folds leave_one_out_folds(const methods::ExampleSet& examples);

/// A fold for each site. A family that was recorded at several is tested with the site that has
/// most of its recordings, and is not learned from when any of them is held out. Throws InputError
/// if a recording has no site, or if there is only one.
[[nodiscard]] Folds site_folds(const methods::ExampleSet& examples);

/// The value of `Folds::groups_at_site`.
[[nodiscard]] std::map<std::string, std::set<int>> groups_by_site(
    const methods::ExampleSet& examples);

/// What one fold learns from and is tested on, as places among some examples.
struct FoldSplit {
  int fold = 0;
  std::vector<int> training;
  std::vector<int> held_out;
  std::vector<int> set_aside;  // Left out of `training` by `rebalanced`.
};

/// One for each fold that holds any of `examples`.
[[nodiscard]] std::vector<FoldSplit> split_examples(std::span<const methods::Example> examples,
                                                    const Folds& folds);

/// Sets random infants aside until every training set has the same number in each class.
///
/// Otherwise a training set lacks just the class that is held out, and its scores lean away from
/// that class: a model that learns only the classes' shares gets a pooled leave-one-out AUC of 0.
[[nodiscard]] std::vector<FoldSplit> rebalanced(std::vector<FoldSplit> splits,
                                                std::span<const methods::Example> examples,
                                                std::uint64_t seed);

}  // namespace kinfant::evaluation
