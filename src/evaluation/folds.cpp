#include "evaluation/folds.h"

#include <algorithm>
#include <ranges>

#include "core/error.h"
#include "numeric/grouped_folds.h"
#include "numeric/shuffle.h"

namespace kinfant::evaluation {
namespace {

std::vector<Fold> numbered_folds(int count) {
  std::vector<Fold> folds(count);
  for (int i = 0; i < count; ++i) {
    folds[i].name = std::to_string(i + 1);
  }
  return folds;
}

using InfantsByClass = std::map<int, std::set<int>>;

InfantsByClass infants_by_class(std::span<const methods::Example> examples,
                                const std::vector<int>& places) {
  InfantsByClass infants;
  for (const int place : places) {
    infants[examples[place].label].insert(examples[place].infant);
  }
  return infants;
}

}  // namespace

Folds stratified_folds(std::span<const methods::Example> examples, int count, std::uint64_t seed) {
  // Infants are what is spread evenly, however many recordings each has.
  std::vector<int> infants;
  std::vector<int> labels;
  std::vector<int> groups;
  for (std::set<int> seen; const methods::Example& example : examples) {
    if (seen.insert(example.infant).second) {
      infants.push_back(example.infant);
      labels.push_back(example.label);
      groups.push_back(example.group);
    }
  }
  const std::vector<int> places = numeric::grouped_folds(labels, groups, count, seed);
  Folds folds{.folds = numbered_folds(std::ranges::max(places) + 1)};
  for (std::size_t i = 0; i < infants.size(); ++i) {
    folds.of_infant[infants[i]] = places[i];
  }
  return folds;
}

Folds stratified_folds(const methods::ExampleSet& examples, int count, std::uint64_t seed) {
  std::vector<methods::Example> all(examples.recordings.size());
  std::ranges::transform(examples.recordings, all.begin(), [](const methods::LabelledRecording& r) {
    return methods::Example{.label = r.label, .infant = r.infant_index, .group = r.group};
  });
  return stratified_folds(all, count, seed);
}

Folds leave_one_out_folds(const methods::ExampleSet& examples) {
  std::map<int, int> fold_of_group;
  for (const methods::LabelledRecording& recording : examples.recordings) {
    fold_of_group[recording.group] = 0;
  }
  for (int next = 0; auto& [group, fold] : fold_of_group) {
    fold = next++;
  }
  Folds folds{.folds = numbered_folds(static_cast<int>(fold_of_group.size()))};
  for (const methods::LabelledRecording& recording : examples.recordings) {
    folds.of_infant[recording.infant_index] = fold_of_group.at(recording.group);
  }
  return folds;
}

std::map<std::string, std::set<int>> groups_by_site(const methods::ExampleSet& examples) {
  std::map<std::string, std::set<int>> groups;
  for (const methods::LabelledRecording& recording : examples.recordings) {
    groups[recording.site].insert(recording.group);
  }
  return groups;
}

Folds site_folds(const methods::ExampleSet& examples) {
  Folds folds{.groups_at_site = groups_by_site(examples)};
  if (folds.groups_at_site.contains("")) {
    throw input_error(
        "Folds by site need a site for every recording, and {:?} has none. Fill the sheet's column "
        "'site' and run batch again.",
        std::ranges::find(examples.recordings, "", &methods::LabelledRecording::site)->recording);
  }
  if (folds.groups_at_site.size() < 2) {
    throw input_error("Folds by site need two sites or more, and all recordings are from {:?}.",
                      examples.recordings.front().site);
  }
  folds.folds = numbered_folds(static_cast<int>(folds.groups_at_site.size()));
  std::map<std::string, int> fold_of_site;
  for (int next = 0; const std::string& site : std::views::keys(folds.groups_at_site)) {
    folds.folds[next].site = site;
    fold_of_site[site] = next++;
  }

  std::map<int, std::map<int, int>> counts;  // Of each family's recordings, by fold.
  for (const methods::LabelledRecording& recording : examples.recordings) {
    ++counts[recording.group][fold_of_site.at(recording.site)];
  }
  for (const methods::LabelledRecording& recording : examples.recordings) {
    const auto most = std::ranges::max_element(counts.at(recording.group), {},
                                               [](const auto& entry) { return entry.second; });
    folds.of_infant[recording.infant_index] = most->first;
  }
  return folds;
}

std::vector<FoldSplit> split_examples(std::span<const methods::Example> examples,
                                      const Folds& folds) {
  std::vector<FoldSplit> splits;
  for (int fold = 0; fold < std::ssize(folds.folds); ++fold) {
    const std::string& site = folds.folds[fold].site;
    FoldSplit split{.fold = fold};
    for (int place = 0; place < std::ssize(examples); ++place) {
      const methods::Example& example = examples[place];
      if (folds.of_infant.at(example.infant) == fold) {
        split.held_out.push_back(place);
      } else if (site.empty() || !folds.groups_at_site.at(site).contains(example.group)) {
        split.training.push_back(place);
      }
    }
    if (!split.held_out.empty()) {
      splits.push_back(std::move(split));
    }
  }
  return splits;
}

std::vector<FoldSplit> rebalanced(std::vector<FoldSplit> splits,
                                  std::span<const methods::Example> examples, std::uint64_t seed) {
  std::map<int, std::size_t> fewest;
  for (const FoldSplit& split : splits) {
    for (const auto& [label, infants] : infants_by_class(examples, split.training)) {
      std::size_t& count = fewest.try_emplace(label, infants.size()).first->second;
      count = std::min(count, infants.size());
    }
  }
  for (std::uint64_t stream = 1; FoldSplit& split : splits) {
    std::set<int> surplus;
    for (const auto& [label, infants] : infants_by_class(examples, split.training)) {
      const std::vector<int> order =
          numeric::shuffled_indices(static_cast<int>(infants.size()), seed, stream++);
      for (auto rank = order.begin(); const int infant : infants) {
        if (std::cmp_greater_equal(*rank++, fewest.at(label))) {
          surplus.insert(infant);
        }
      }
    }
    const auto is_surplus = [&](int place) { return surplus.contains(examples[place].infant); };
    std::ranges::copy_if(split.training, std::back_inserter(split.set_aside), is_surplus);
    std::erase_if(split.training, is_surplus);
  }
  return splits;
}

}  // namespace kinfant::evaluation
