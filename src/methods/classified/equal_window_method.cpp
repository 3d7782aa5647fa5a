#include "methods/classified/equal_window_method.h"

#include "core/limits.h"
#include "methods/sampling.h"
#include "numeric/statistics.h"

namespace kinfant::methods {

SettingSpec window_setting() {
  return number_setting("window_s", 20, 5, kMaxDurationS,
                        "Usable time in a window, roughly; the most keeps each recording whole");
}

EqualWindowMethod::EqualWindowMethod(const Settings& settings)
    : ClassifiedMethod(settings), window_s_(settings.number("window_s")) {}

Features EqualWindowMethod::extract(const AssessedRecording& recording) const {
  const PoseTrack track = prepare(recording.trusted);
  Features features{.values = {.columns = static_cast<int>(feature_infos().size())}};
  for (const Stretch window : equal_windows(recording.usable, window_s_)) {
    const std::vector<double> row = describe(part_of(track, frames_in(track, window)));
    if (2 * numeric::count_present(row) > std::ssize(row)) {
      features.values.append(row);
      features.windows.push_back(window);
    }
  }
  if (features.windows.empty()) {
    features.why_empty = "Most of its features cannot be measured here.";
  }
  return features;
}

}  // namespace kinfant::methods
