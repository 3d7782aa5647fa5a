#pragma once

#include "methods/classified/classified_method.h"

namespace kinfant::methods {

/// The setting `window_s`, which an `EqualWindowMethod` needs.
[[nodiscard]] SettingSpec window_setting();

/// For features that summarise a whole sequence. They are taken in `equal_windows`, so that they do
/// not depend on a recording's length, and its score has a course in time.
///
/// A window in which most features cannot be measured is left out.
class EqualWindowMethod : public ClassifiedMethod {
 public:
  explicit EqualWindowMethod(const Settings& settings);

  [[nodiscard]] Features extract(const AssessedRecording& recording) const final;

 private:
  /// The track that the windows are cut from.
  [[nodiscard]] virtual PoseTrack prepare(const PoseTrack& trusted) const = 0;

  /// A value, or NaN, for each of `feature_infos`.
  [[nodiscard]] virtual std::vector<double> describe(const PoseTrack& window) const = 0;

  double window_s_;
};

}  // namespace kinfant::methods
