#pragma once

#include <string>

#include "core/tracker_accuracy.h"
#include "kinfant/analyze.h"

namespace kinfant::report {

/// How the page's title starts, by which it can be told from other reports.
inline constexpr std::string_view kAccuracyTitle = "Tracker accuracy – Kinfant";

/// One tracker against one set of labels.
struct TrackerScore {
  Accuracy accuracy;
  bool over_time = false;  // The poses are a recording's frames, and not separate images.
  bool simulated = false;
  bool model_labelled = false;  // The labels are another tracker's estimates.
  std::string truth_name;       // Of the file of labels.
  std::string truth_origin;     // Such as "model-labelled by OpenPose".
  Provenance provenance;
};

/// The whole HTML page.
[[nodiscard]] std::string accuracy_report(const TrackerScore& score);

}  // namespace kinfant::report
