#include "experiment/test_study.h"

#include <algorithm>
#include <functional>

#include "cohort/label.h"
#include "core/error.h"
#include "formats/text.h"
#include "screening/noise_range.h"
#include "screening/stored_model.h"
#include "study/study_data.h"

namespace kinfant::experiment {
namespace {

/// A recording of each study that have the same `field`, which is not empty.
std::optional<std::pair<const CohortRecording*, const CohortRecording*>> find_shared(
    const Study& training, const Study& test,
    const std::function<std::string(const study::Data&, int row)>& field) {
  std::map<std::string, const CohortRecording*> known;
  for (int row = 0; const CohortRecording& recording : training.data().cohort.recordings) {
    known.emplace(cohort::label_key(field(training.data(), row++)), &recording);
  }
  known.erase("");
  for (int row = 0; const CohortRecording& recording : test.data().cohort.recordings) {
    if (const auto found = known.find(cohort::label_key(field(test.data(), row++)));
        found != known.end()) {
      return std::pair(found->second, &recording);
    }
  }
  return std::nullopt;
}

auto cell_of(std::string CohortRecording::* field) {
  return [field](const study::Data& data, int row) { return data.cohort.recordings[row].*field; };
}

std::string assessed_poses_sha256(const study::Data& data, int row) {
  return data.cohort.recordings[row].status == RecordingStatus::kOk ? data.poses_sha256(row) : "";
}

/// The ages that are known, and every recording's tracking noise.
struct Conditions {
  std::vector<int> ages_days;
  std::vector<double> noises;
};

Conditions conditions_of(const FoldedExamples& joined, bool tested) {
  Conditions conditions;
  for (const methods::LabelledRecording& recording : joined.examples.recordings) {
    if ((joined.folds.of_infant.at(recording.infant_index) != evaluation::Folds::kTrainingOnly) ==
        tested) {
      conditions.noises.push_back(recording.study->data().tracking_noise(recording.row));
      if (recording.age_days) {
        conditions.ages_days.push_back(*recording.age_days);
      }
    }
  }
  return conditions;
}

std::ptrdiff_t count_outside_ages(const Conditions& tested, const Conditions& learned) {
  if (learned.ages_days.empty()) {
    return 0;
  }
  const auto [youngest, oldest] = std::ranges::minmax(learned.ages_days);
  return std::ranges::count_if(
      tested.ages_days, std::bind_front(screening::excludes_age, AgeRange{youngest, oldest}));
}

std::ptrdiff_t count_outside_noise(const Conditions& tested, const Conditions& learned) {
  const std::optional<screening::NoiseRange> range = screening::noise_range(learned.noises);
  return std::ranges::count_if(tested.noises,
                               [&](double noise) { return range && range->excludes(noise); });
}

}  // namespace

void require_separate_studies(const Study& training, const Study& test, bool distinct_infants) {
  if (const auto shared = find_shared(training, test, cell_of(&CohortRecording::input_sha256))) {
    throw input_error(
        "The test study's recording '{}' is the same file as the training study's '{}'. It would "
        "be learned from and then tested on. Take it out of one of the studies.",
        formats::excerpt(shared->second->id), formats::excerpt(shared->first->id));
  }
  for (const auto& [kind, field] : {std::pair("infant", &CohortRecording::infant),
                                    std::pair("family", &CohortRecording::family)}) {
    if (const auto shared = find_shared(training, test, cell_of(field));
        shared && !distinct_infants) {
      throw input_error(
          "Both studies have the {} '{}', which would be learned from and then tested on. Take it "
          "out of one, or give `distinct_infants` if the studies only number different children "
          "in the same way.",
          kind, formats::excerpt(shared->second->*field));
    }
  }
}

void require_separate_poses(const Study& training, const Study& test) {
  if (const auto shared = find_shared(training, test, assessed_poses_sha256)) {
    throw input_error(
        "The test study's recording '{}' has the same poses as the training study's '{}'. They "
        "would be learned from and then tested on. Take it out of one of the studies.",
        formats::excerpt(shared->second->id), formats::excerpt(shared->first->id));
  }
}

FoldedExamples join_studies(methods::ExampleSet training, methods::ExampleSet test,
                            bool distinct_infants) {
  evaluation::Folds folds{.folds = {{"1"}}};
  int offset = 0;
  for (methods::LabelledRecording& recording : training.recordings) {
    folds.of_infant[recording.infant_index] = evaluation::Folds::kTrainingOnly;
    offset = std::max({offset, recording.infant_index + 1, recording.group + 1});
    if (distinct_infants) {
      recording.infant.insert(0, "training/");
      recording.recording.insert(0, "training/");
    }
  }
  for (methods::LabelledRecording& recording : test.recordings) {
    recording.infant_index += offset;
    recording.group += offset;
    folds.of_infant[recording.infant_index] = 0;
    training.recordings.push_back(std::move(recording));
  }
  training.left_out = std::move(test.left_out);
  training.simulated = training.simulated || test.simulated;
  return {std::move(training), std::move(folds)};
}

std::vector<std::string> test_study_cautions(const FoldedExamples& joined) {
  const Conditions learned = conditions_of(joined, /*tested=*/false);
  const Conditions tested = conditions_of(joined, /*tested=*/true);
  std::vector<std::string> cautions;
  if (const std::ptrdiff_t outside = count_outside_ages(tested, learned); outside > 0) {
    cautions.push_back(fmt::format(
        "{} of the {} tested recordings lie more than a week outside the training ages. They count "
        "here, but a model from train would withhold their scores.",
        outside, tested.noises.size()));
  }
  if (const std::ptrdiff_t outside = count_outside_noise(tested, learned); outside > 0) {
    cautions.push_back(fmt::format(
        "{} of the {} tested recordings have a tracking noise well outside that in training. They "
        "count here, but a model from train would withhold their scores.",
        outside, tested.noises.size()));
  }
  return cautions;
}

}  // namespace kinfant::experiment
