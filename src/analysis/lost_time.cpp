#include "analysis/lost_time.h"

#include <algorithm>
#include <limits>
#include <map>
#include <set>

#include "cleaning/stretches.h"

namespace kinfant::analysis {
namespace {

/// Whether a finding that names no stretch can be why nothing at all is usable.
bool can_void_a_recording(const Finding& finding) {
  static const std::set<std::string> codes = {"joints_out_of_view", "low_frame_rate", "no_infant",
                                              "noisy_tracking"};
  return !finding.stretch && codes.contains(finding.code);
}

std::map<std::string, double> time_lost_s(const VerdictFacts& facts) {
  std::map<std::string, double> lost_s;
  std::vector<Stretch> explained;
  for (const Finding& finding : facts.findings) {
    if (const std::optional<Stretch> stretch = finding.stretch) {
      explained.push_back(*stretch);
      lost_s[finding.code] += stretch->duration_s();
      for (const Stretch kept : facts.usable) {
        lost_s[finding.code] -= std::max(
            std::min(kept.end_s, stretch->end_s) - std::max(kept.start_s, stretch->start_s), 0.0);
      }
    }
  }
  if (const auto fatal = std::ranges::find_if(facts.findings, can_void_a_recording);
      facts.usable.empty() && fatal != facts.findings.end()) {
    lost_s[fatal->code] +=
        facts.duration_s - cleaning::total_duration_s(cleaning::unite(std::move(explained)));
  }
  if (facts.duration_s < facts.min_usable_s) {
    lost_s["too_short"] = std::numeric_limits<double>::infinity();
  }
  return lost_s;
}

}  // namespace

std::vector<Finding> by_time_lost(const VerdictFacts& facts) {
  std::vector<Finding> firsts;
  for (const Finding& finding : facts.findings) {
    if (std::ranges::count(firsts, finding.code, &Finding::code) == 0) {
      firsts.push_back(finding);
    }
  }
  std::map<std::string, double> lost_s = time_lost_s(facts);
  std::ranges::stable_sort(firsts, {}, [&](const Finding& first) { return -lost_s[first.code]; });
  return firsts;
}

std::string deciding_cause(const VerdictFacts& facts) {
  const std::vector<Finding> findings = by_time_lost(facts);
  return findings.empty() ? "" : findings.front().message;
}

}  // namespace kinfant::analysis
