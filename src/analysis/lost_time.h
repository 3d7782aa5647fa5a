#pragma once

#include <span>
#include <string>
#include <vector>

#include "kinfant/finding.h"

namespace kinfant::analysis {

/// What a verdict on a recording rests on.
struct VerdictFacts {
  std::span<const Finding> findings;
  std::span<const Stretch> usable;
  double duration_s = 0;
  double min_usable_s = 0;
};

/// The first finding of each code. Those whose code cost the most time come first, and before them
/// `too_short` if the whole recording would not have been enough.
[[nodiscard]] std::vector<Finding> by_time_lost(const VerdictFacts& facts);

/// The message of the first of those; empty if there is none.
[[nodiscard]] std::string deciding_cause(const VerdictFacts& facts);

}  // namespace kinfant::analysis
