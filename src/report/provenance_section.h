#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <vector>

#include "kinfant/analyze.h"

namespace kinfant::report {

struct ProvenanceFact {
  std::string label;
  std::string value;
};

[[nodiscard]] std::string format_setting_value(const Setting& setting);

/// What templates/provenance.html shows: those of `facts` that have a value, and then the software.
[[nodiscard]] nlohmann::json provenance_text(const std::vector<ProvenanceFact>& facts,
                                             const std::string& version);

}  // namespace kinfant::report
