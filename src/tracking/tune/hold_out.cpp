#include "tracking/tune/hold_out.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "numeric/shuffle.h"

namespace kinfant::tracking {
namespace {

/// Of groups with these numbers of pictures. One that is very large is better learned from.
std::vector<bool> held_among(const std::vector<std::size_t>& sizes) {
  constexpr double kWantedShare = 0.125;
  constexpr double kLeastWanted = 12;
  constexpr double kMostPerWanted = 1.6;
  const double total = std::reduce(sizes.begin(), sizes.end(), 0.0);
  const double wanted = std::min(std::max(kWantedShare * total, kLeastWanted), total / 3);
  std::vector<bool> held(sizes.size());
  std::vector<int> rest;
  double taken = 0;
  for (const int i : numeric::shuffled_indices(static_cast<int>(sizes.size()), 1)) {
    held[i] = taken < wanted && taken + sizes[i] <= kMostPerWanted * wanted;
    taken += held[i] ? sizes[i] : 0;
    if (!held[i]) {
      rest.push_back(i);
    }
  }
  if (taken < wanted / 2 && rest.size() > 1) {
    held[std::ranges::min(rest, {}, [&](int i) { return sizes[i]; })] = true;
  }
  return held;
}

/// Neighbouring frames are nearly the same picture, so the part is one stretch.
TuningGroup take_middle_of(TuningGroup& group) {
  std::vector<LabelledLook>& looks = group.looks;
  const std::ptrdiff_t pairs = std::ssize(looks) / 2;  // The two looks at a still stay together.
  const std::ptrdiff_t taken = std::min(std::max<std::ptrdiff_t>(pairs / 7, 4), pairs / 3);
  const auto first = looks.begin() + 2 * ((pairs - taken) / 2);
  const auto last = first + 2 * taken;
  TuningGroup middle{group.kind, {first, last}, group.of_study};
  looks.erase(first, last);
  return middle;
}

}  // namespace

TuningSplit hold_out(std::vector<TuningGroup> groups) {
  std::map<TuningGroup::Kind, std::vector<TuningGroup>> kinds;
  for (TuningGroup& group : groups) {
    kinds[group.kind].push_back(std::move(group));
  }
  TuningSplit split;
  for (auto& [kind, own] : kinds) {
    std::vector<std::size_t> sizes(own.size());
    std::ranges::transform(own, sizes.begin(), [](const auto& one) { return one.looks.size(); });
    const std::vector<bool> held = held_among(sizes);
    for (std::size_t i = 0; i < own.size(); ++i) {
      (held[i] ? split.held_out : split.training).push_back(std::move(own[i]));
    }
  }
  // One group of each kind: a person's labels are the last to do without.
  if (split.held_out.empty() && split.training.size() > 1) {
    split.held_out.push_back(std::move(split.training.front()));
    split.training.erase(split.training.begin());
  } else if (split.held_out.empty() && !split.training.empty()) {
    split.held_out.push_back(take_middle_of(split.training.front()));
    split.whole_groups = false;
  }
  return split;
}

}  // namespace kinfant::tracking
