#include "numeric/grouped_folds.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <stdexcept>

#include "numeric/shuffle.h"

namespace kinfant::numeric {
namespace {

using ClassCounts = std::vector<int>;

int total(const ClassCounts& counts) { return std::reduce(counts.begin(), counts.end()); }

struct Group {
  int id = 0;
  ClassCounts counts;
};

/// Shuffled, then the largest first: small groups can even out what large ones leave.
std::vector<Group> groups_in_placing_order(std::span<const int> labels, std::span<const int> groups,
                                           int class_count, std::uint64_t seed) {
  std::map<int, ClassCounts> counts;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    ++counts.try_emplace(groups[i], class_count).first->second[labels[i]];
  }
  std::vector<Group> order(counts.size());
  const std::vector<int> places = shuffled_indices(static_cast<int>(counts.size()), seed);
  for (auto place = places.begin(); auto& [id, of_group] : counts) {
    order[*place++] = {id, std::move(of_group)};
  }
  std::ranges::stable_sort(order, std::greater(), [](const Group& g) { return total(g.counts); });
  return order;
}

}  // namespace

std::vector<int> grouped_folds(std::span<const int> labels, std::span<const int> groups,
                               int fold_count, std::uint64_t seed) {
  if (labels.empty() || labels.size() != groups.size() || fold_count < 1) {
    throw std::invalid_argument("folds need items, each with a label and a group");
  }
  const int class_count = std::ranges::max(labels) + 1;
  std::vector<double> class_sizes(class_count);
  for (const int label : labels) {
    ++class_sizes[label];
  }

  const std::vector<Group> order = groups_in_placing_order(labels, groups, class_count, seed);
  std::vector<ClassCounts> folds(std::min<std::size_t>(fold_count, order.size()),
                                 ClassCounts(class_count));
  std::map<int, int> fold_of_group;
  for (const Group& group : order) {
    // Where the group adds least to the squared shares of the classes; among equals, the smallest.
    const auto crowding = [&](const ClassCounts& fold) {
      double overlap = 0;
      for (int c = 0; c < class_count; ++c) {
        if (group.counts[c] > 0) {
          overlap += fold[c] / class_sizes[c] * group.counts[c] / class_sizes[c];
        }
      }
      return std::pair(overlap, total(fold));
    };
    const auto best = std::ranges::min_element(folds, {}, crowding);
    std::ranges::transform(*best, group.counts, best->begin(), std::plus());
    fold_of_group[group.id] = static_cast<int>(best - folds.begin());
  }

  std::vector<int> result(groups.size());
  std::ranges::transform(groups, result.begin(), [&](int id) { return fold_of_group.at(id); });
  return result;
}

}  // namespace kinfant::numeric
