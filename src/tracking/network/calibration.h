#pragma once

#include <map>
#include <string>

#include "tracking/pose.h"

namespace kinfant::tracking {

/// The usual score, on the common scale, of a joint in plain view.
inline constexpr double kTypicalJointScore = 0.7;

/// Puts the scores of one set of weights on the scale that all the tracker's thresholds use. That
/// is the default network's own, so the default values change nothing.
struct ScoreCalibration {
  double doubtful = kMinJointScore;  // The raw score of a joint that is as likely hidden as seen.
  double typical = kTypicalJointScore;  // That of a joint in plain view. It is higher.

  [[nodiscard]] double apply(double raw) const;

  /// As the metadata of an ONNX file, so that it stays with its weights.
  [[nodiscard]] std::map<std::string, std::string> properties() const;

  /// The default if there is none among them. Throws InputError, naming `file`, if it is unsound.
  [[nodiscard]] static ScoreCalibration from(const std::map<std::string, std::string>& properties,
                                             std::string_view file);
};

}  // namespace kinfant::tracking
