#pragma once

#include <span>
#include <vector>

#include "kinfant/point.h"

namespace kinfant::numeric {

/// Consecutive indices, from `begin` up to but not including `end`.
struct Run {
  int begin = 0;
  int end = 0;

  [[nodiscard]] int size() const { return end - begin; }

  template <typename T>
  [[nodiscard]] std::span<const T> of(std::span<const T> values) const {
    return values.subspan(begin, size());
  }
};

/// The longest runs of indices below `count` for which `holds(index)`, in order.
template <typename Predicate>
[[nodiscard]] std::vector<Run> runs_where(int count, Predicate holds) {
  std::vector<Run> runs;
  for (int i = 0; i < count; ++i) {
    if (!holds(i)) {
      continue;
    }
    if (runs.empty() || runs.back().end != i) {
      runs.push_back({i, i});
    }
    ++runs.back().end;
  }
  return runs;
}

[[nodiscard]] inline std::vector<Run> present_runs(std::span<const Point> path) {
  return runs_where(static_cast<int>(path.size()), [path](int i) { return path[i].present(); });
}

}  // namespace kinfant::numeric
