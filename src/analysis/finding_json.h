#pragma once

#include <vector>

#include "kinfant/finding.h"

// Findings as every JSON file has them. `Json` is either of nlohmann's two types.

namespace kinfant::analysis {

template <typename Json>
[[nodiscard]] Json findings_json(const std::vector<Finding>& findings) {
  Json list = Json::array();
  for (const Finding& finding : findings) {
    list.push_back({{"code", finding.code}, {"message", finding.message}});
    if (finding.stretch) {
      list.back()["start_s"] = finding.stretch->start_s;
      list.back()["end_s"] = finding.stretch->end_s;
    }
  }
  return list;
}

template <typename Json>
[[nodiscard]] std::vector<Finding> findings_from(const Json& list) {
  std::vector<Finding> findings;
  for (const Json& item : list) {
    findings.push_back({.code = item.at("code"), .message = item.at("message")});
    if (item.contains("start_s")) {
      findings.back().stretch = Stretch{item.at("start_s"), item.at("end_s")};
    }
  }
  return findings;
}

}  // namespace kinfant::analysis
