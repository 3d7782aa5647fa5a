#include "experiment/tuning_cautions.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/tracker_name.h"
#include "study/study_data.h"

namespace kinfant::experiment {
namespace {

struct SeenInfants {
  std::set<int> all;
  std::set<int> seen;

  void add(int infant, bool was_seen) {
    all.insert(infant);
    if (was_seen) {
      seen.insert(infant);
    }
  }
  [[nodiscard]] double share() const { return 1.0 * seen.size() / all.size(); }
};

std::set<std::string> infants_tuned_on(const Study& study) {
  std::set<std::string> infants;
  for (const CohortRecording& recording : study.data().cohort.recordings) {
    if (recording.tuned_on) {
      infants.insert(recording.infant);
    }
  }
  return infants;
}

}  // namespace

std::vector<std::string> tuning_cautions(const FoldedExamples& loaded) {
  const auto& [examples, folds] = loaded;
  std::map<const Study*, std::set<std::string>> tuned_on;
  SeenInfants tested;
  std::map<int, SeenInfants> classes;
  for (const methods::LabelledRecording& recording : examples.recordings) {
    if (!tuned_on.contains(recording.study)) {
      tuned_on[recording.study] = infants_tuned_on(*recording.study);
    }
    const bool seen =
        tuned_on[recording.study].contains(recording.study->rows()[recording.row].infant);
    classes[recording.label].add(recording.infant_index, seen);
    if (folds.of_infant.at(recording.infant_index) != evaluation::Folds::kTrainingOnly) {
      tested.add(recording.infant_index, seen);
    }
  }

  std::vector<std::string> cautions;
  if (!tested.seen.empty()) {
    cautions.push_back(fmt::format(
        "The pose network was tuned on videos of {} of the {} tested infants. It may track them "
        "better than a new infant, and the figures may then be too good.",
        tested.seen.size(), tested.all.size()));
  } else if (examples.tracker.name.starts_with(kTunedPrefix)) {
    cautions.emplace_back(
        "The pose network was tuned, though on none of the tested infants' files. If it saw them "
        "in "
        "other videos or in images, the figures may be too good.");
  }
  std::vector<double> shares;
  std::vector<std::string> counts;
  for (const auto& [label, infants] : classes) {
    shares.push_back(infants.share());
    counts.push_back(fmt::format("{} of the {} infants of '{}'", infants.seen.size(),
                                 infants.all.size(), examples.classes[label]));
  }
  if (const auto [least, most] = std::ranges::minmax(shares); most > 2 * least) {
    cautions.push_back(fmt::format(
        "Tuning saw {} outcome groups{}: {}. The quality of tracking alone may then tell the "
        "groups apart. Tune on all groups alike, or on other infants.",
        least == 0 ? "only some" : "the", least == 0 ? "" : " unevenly", fmt::join(counts, ", ")));
  }
  return cautions;
}

}  // namespace kinfant::experiment
