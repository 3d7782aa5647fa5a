#pragma once

#include <span>
#include <string>

#include "norms/reliability.h"

namespace kinfant::report {

struct ReliabilityPage {
  std::span<const norms::ReliabilityOfKind> kinds;  // Split-half, and then any retest.
  std::span<const std::string> notes;
  int retest_days = 0;
  bool simulated = false;
};

[[nodiscard]] std::string reliability_report(const ReliabilityPage& page);

}  // namespace kinfant::report
