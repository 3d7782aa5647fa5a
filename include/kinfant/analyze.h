#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kinfant/control.h"
#include "kinfant/kinematics.h"
#include "kinfant/reference.h"
#include "kinfant/screening_model.h"

namespace kinfant {

struct AnalyzeOptions {
  std::optional<int> age_days;  // Post-term.
  double min_usable_s = 15;     // With less usable time, the recording is not assessable.
  /// Findings whose stretches are left out of the measures and the models' inputs, as for crying.
  std::vector<Finding> left_out;
  std::vector<std::shared_ptr<const ScreeningModel>> models;
  std::shared_ptr<const Reference> reference;
  /// The `input_sha256` of the infant's other recordings. A reference that holds one is not used.
  std::vector<std::string> other_recordings;
  int threads = 1;
  Device device = Device::kCpu;  // Where neural screening methods run.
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
struct KINFANT_API AnalysisResult {
  bool assessable = false;
  bool simulated = false;
  std::optional<int> age_days;  // Post-term.
  int frames = 0;
  /// How many a person made to the track. Not known for a pose file that was corrected before.
  std::optional<int> corrections = 0;
  double duration_s = 0;
  double usable_s = 0;
  double min_usable_s = 0;
  std::vector<Stretch> usable;
  std::vector<Finding> findings;
  std::vector<JointCoverage> coverage;
  std::vector<Measure> measures;            // The whole catalogue; no values unless assessable.
  std::vector<Stretch> active_stretches;    // The most active first.
  std::vector<ModelOutput> models;          // One for each model given, assessable or not.
  std::optional<ChartPlacement> placement;  // If a reference was given.
  Provenance provenance;
  std::optional<MeasuredMovement> movement;  // Only if assessable.

  /// The value of a measure, by its name in `measure_catalogue`. Empty where the recording cannot
  /// support a number. Throws InputError for any other name.
  [[nodiscard]] std::optional<double> measure(std::string_view name) const;
};

/// Decides which poses can be trusted: the first step of `analyze`.
///
/// Throws InputError unless the skeleton has the twelve `kLimbJoints`, or the six body segments of
/// the flow tracker. Too little usable movement is a result, not an error.
[[nodiscard]] KINFANT_API Assessment assess(const Recording& recording,
                                            const AnalyzeOptions& options = {});

/// Assesses a recording, measures its movement and scores it with any models. It writes no file.
/// Throws as `assess` does, or Interrupted.
[[nodiscard]] KINFANT_API AnalysisResult analyze(const Recording& recording,
                                                 const AnalyzeOptions& options = {},
                                                 const Control& control = {});

// Both write their file whole or not at all, replacing any of that name, and throw InputError if
// they cannot.

/// Writes the report: one HTML file that needs no other, and no network.
KINFANT_API void write_report(const AnalysisResult& result, const std::filesystem::path& path);

/// Writes the result as JSON, as the manual describes result.json.
KINFANT_API void write_result(const AnalysisResult& result, const std::filesystem::path& path);

}  // namespace kinfant
