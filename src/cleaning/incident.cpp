#include "cleaning/incident.h"

#include <algorithm>
#include <functional>
#include <span>

namespace kinfant::cleaning {
namespace {

// Merges neighbours that are at most `max_gap_s` apart.
std::vector<Incident> merge_within(std::span<const Incident> incidents, double max_gap_s) {
  std::vector<Incident> merged;
  for (const Incident& next : incidents) {
    if (merged.empty() || next.stretch.start_s - merged.back().stretch.end_s > max_gap_s) {
      merged.push_back(next);
      continue;
    }
    Incident& last = merged.back();
    const double overlap_s =
        std::min(last.stretch.end_s, next.stretch.end_s) - next.stretch.start_s;
    last.count += overlap_s >= 0 ? next.count - 1 : next.count;
    last.total_s += next.total_s - std::max(overlap_s, 0.0);
    last.stretch.end_s = std::max(last.stretch.end_s, next.stretch.end_s);
    last.joints |= next.joints;
  }
  return merged;
}

}  // namespace

JointSet joint_set(std::initializer_list<Joint> joints) {
  JointSet set;
  for (const Joint joint : joints) {
    set.set(static_cast<int>(joint));
  }
  return set;
}

std::vector<Incident> merge_closest(std::vector<Incident> incidents, int max_count) {
  constexpr double kAlwaysMergedS = 2;
  std::ranges::stable_sort(incidents, {}, [](const Incident& i) { return i.stretch.start_s; });
  incidents = merge_within(incidents, kAlwaysMergedS);
  if (std::ssize(incidents) <= max_count) {
    return incidents;
  }
  std::vector<double> gaps_s;
  for (std::size_t i = 1; i < incidents.size(); ++i) {
    gaps_s.push_back(incidents[i].stretch.start_s - incidents[i - 1].stretch.end_s);
  }
  std::ranges::nth_element(gaps_s, gaps_s.begin() + max_count - 1, std::greater());
  return merge_within(incidents, gaps_s[max_count - 1]);
}

}  // namespace kinfant::cleaning
