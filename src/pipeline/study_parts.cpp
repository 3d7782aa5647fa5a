#include "pipeline/study_parts.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/parallel_map.h"
#include "methods/extract.h"
#include "pipeline/stored_recording.h"

namespace kinfant {
namespace {

// Every part looks at the whole study's table and stamps, so there must not be too many. Nor should
// a run be too short to keep the threads busy.
constexpr int kMaxRuns = 64;
constexpr int kMinRunLength = 32;

std::string run_facts(const ExampleSet& examples, const RecordingRun& run) {
  std::string facts;
  for (int i = run.begin; i < run.end; ++i) {
    facts += examples.recordings[i].stamp + "\n";
  }
  return facts;
}

/// `task` of each of the run's recordings, in parallel. Only its results stay in memory.
template <typename Task>
auto map_run(const ExampleSet& examples, const RecordingRun& run, std::string_view task_name,
             const PartWork& work, const Task& task) {
  return parallel_map(run.end - run.begin, work.threads, task_name, work.progress,
                      [&](int i) { return task(examples.recordings[run.begin + i]); });
}

}  // namespace

std::vector<RecordingRun> recording_runs(const ExampleSet& examples, StudyRole role) {
  const int count = static_cast<int>(examples.recordings.size());
  const int length = std::max(kMinRunLength, (count + kMaxRuns - 1) / kMaxRuns);
  std::vector<RecordingRun> runs;
  for (int begin = 0; begin < count; begin += length) {
    runs.push_back({fmt::format("{}{}", role == StudyRole::kTest ? "test-" : "", runs.size() + 1),
                    begin, std::min(begin + length, count)});
  }
  return runs;
}

std::string method_facts(const ReadyMethod& ready) {
  std::vector<std::string_view> joints(ready.inputs.joints.size());
  std::ranges::transform(ready.inputs.joints, joints.begin(), joint_name);
  return fmt::format("{} {} {} {} {}\n", ready.choice.info->name, ready.choice.info->revision,
                     ready.choice.settings.in_effect(), joints, ready.inputs.motion_signal);
}

std::vector<RecordingSurvey> survey_run(const ExampleSet& examples, const RecordingRun& run,
                                        const PartWork& work) {
  const auto survey = [](const LabelledRecording& recording) {
    const PoseTrack raw = read_stored_poses(recording.folder);
    return RecordingSurvey{stored_inputs(recording.folder, raw.skeleton()),
                           stored_poses_sha256(recording.folder), movement_traces(raw)};
  };
  return stored_or(work.store, {run.survey_name(), part_key(run_facts(examples, run))},
                   [&] { return map_run(examples, run, "Reading the study", work, survey); });
}

std::vector<std::vector<Features>> extract_run(const ExampleSet& examples, const RecordingRun& run,
                                               const PartWork& work) {
  const std::string recordings = run_facts(examples, run);
  const auto id_of = [&](int method) {
    return PartId{run.features_name(),
                  part_key(method_facts(examples.methods[method]) + recordings)};
  };
  std::vector<std::vector<Features>> features(examples.methods.size());
  std::vector<int> missing;
  for (int method = 0; method < std::ssize(features); ++method) {
    if (const std::optional<std::string> bytes = work.store.find(id_of(method))) {
      features[method] = from_part_bytes<std::vector<Features>>(*bytes);
    } else {
      missing.push_back(method);
    }
  }
  if (missing.empty()) {
    return features;
  }

  const auto extract_missing = [&](const LabelledRecording& recording) {
    const StoredRecording stored = read_stored_recording(recording.folder);
    std::vector<Features> own(missing.size());
    std::ranges::transform(missing, own.begin(), [&](int method) {
      return extract_features(examples.methods[method], stored.assessed(recording.age_days));
    });
    return own;
  };
  auto extracted = map_run(examples, run, "Extracting features", work, extract_missing);
  for (std::size_t k = 0; k < missing.size(); ++k) {
    for (std::vector<Features>& own : extracted) {
      features[missing[k]].push_back(std::move(own[k]));
    }
    work.store.keep(id_of(missing[k]), to_part_bytes(features[missing[k]]));
  }
  return features;
}

}  // namespace kinfant
