#include "report/provenance_section.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace kinfant::report {

std::string format_setting_value(const Setting& setting) {
  return std::visit([](const auto& value) { return fmt::to_string(value); }, setting.value);
}

nlohmann::json provenance_text(const std::vector<ProvenanceFact>& facts,
                               const std::string& version) {
  nlohmann::json text;
  for (const auto& [label, value] : facts) {
    if (!value.empty()) {
      text.push_back({{"label", label}, {"value", value}});
    }
  }
  text.push_back({{"label", "Software"}, {"value", "Kinfant " + version}});
  return text;
}

}  // namespace kinfant::report
