#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/coverage.h"
#include "core/finding.h"
#include "core/tracker_identity.h"
#include "kinematics/kinematics.h"
#include "report/model_output.h"

namespace kinfant {

/// An option that had a say in the result.
struct Setting {
  std::string name;  // In snake_case, with its unit.
  std::variant<bool, std::int64_t, double, std::string> value;
};

/// What is needed to make the same result again. It names no folder, since paths name people.
struct Provenance {
  std::string version;
  std::string input_name;
  std::string input_sha256;
  TrackerIdentity tracker;
  std::vector<Setting> settings;
};

/// The outcome of analysing one recording.
struct AnalysisResult {
  bool assessable = false;
  bool simulated = false;
  std::optional<int> age_days;  // Post-term.
  int frames = 0;
  double duration_s = 0;
  double usable_s = 0;
  double min_usable_s = 0;
  std::vector<Stretch> usable;
  std::vector<Finding> findings;
  std::vector<JointCoverage> coverage;
  std::vector<Measure> measures;          // The whole catalogue; no values unless assessable.
  std::vector<Stretch> active_stretches;  // The most active first.
  std::vector<ModelOutput> models;        // One for each model given, assessable or not.
  Provenance provenance;
};

}  // namespace kinfant
