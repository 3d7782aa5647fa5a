#include "pipeline/examples.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "core/error.h"
#include "core/parallel_map.h"
#include "formats/text.h"
#include "methods/extract.h"
#include "pipeline/example_labels.h"
#include "pipeline/stored_recording.h"
#include "study/target.h"

namespace kinfant {
namespace {

/// `task` of each example's row in the study, in parallel. Only its results stay in memory.
template <typename Task>
auto for_each_recording(const ExampleSet& examples, const Cohort& cohort, int threads,
                        std::string_view task_name, const Progress& progress, const Task& task) {
  return parallel_map(static_cast<int>(examples.recordings.size()), threads, task_name, progress,
                      [&](int i) { return task(cohort.recordings[examples.recordings[i].row]); });
}

Inputs offered_by_all(const ExampleSet& examples, const Cohort& cohort, int threads,
                      const Progress& progress) {
  const std::vector<Inputs> offers =
      for_each_recording(examples, cohort, threads, "Reading the study", progress, stored_inputs);
  Inputs common = offers.front();
  for (const Inputs& offer : offers) {
    common = common_inputs(common, offer);
  }
  return common;
}

/// Finds the copies that `label_examples` cannot, whose files differ in their bytes.
void require_one_infant_per_track(const ExampleSet& examples, const Cohort& cohort, int threads,
                                  const Progress& progress) {
  const std::vector<std::string> hashes = for_each_recording(
      examples, cohort, threads, "Looking for copies", progress, stored_poses_sha256);
  std::map<std::string, const LabelledRecording*> first_with_poses;
  for (std::size_t i = 0; i < hashes.size(); ++i) {
    const LabelledRecording& recording = examples.recordings[i];
    const auto* first = first_with_poses.emplace(hashes[i], &recording).first->second;
    if (first->infant != recording.infant) {
      throw InputError(
          "The recordings '{}' and '{}' have the same poses, under two infants, '{}' and '{}'. "
          "They "
          "would be learned from and then tested on. Correct the sheet and run batch again.",
          excerpt(first->recording), excerpt(recording.recording), excerpt(first->infant),
          excerpt(recording.infant));
    }
  }
}

ExampleSet with_features(ExampleSet examples, const Cohort& cohort, int min_infants, int threads,
                         const Progress& progress) {
  require_one_infant_per_track(examples, cohort, threads, progress);
  const auto extract_all = [&](const CohortRecording& recording) {
    const StoredRecording stored = read_stored_recording(recording);
    std::vector<Features> features;
    features.reserve(examples.methods.size());
    for (const ReadyMethod& method : examples.methods) {
      features.push_back(extract_features(method, {stored.raw, stored.trusted, stored.usable,
                                                   stored.motion.samples, recording.age_days}));
    }
    return features;
  };
  std::vector<std::vector<Features>> features =
      for_each_recording(examples, cohort, threads, "Extracting features", progress, extract_all);
  for (std::size_t i = 0; i < features.size(); ++i) {
    examples.recordings[i].features = std::move(features[i]);
  }
  for (int method = 0; method < std::ssize(examples.methods); ++method) {
    if (examples.methods[method].choice.required) {
      require_class_sizes(examples, min_infants, method);
    }
  }
  return examples;
}

/// The same recordings under the training study's classes, which may be spelt otherwise.
ExampleSet with_classes_of(const ExampleSet& training, ExampleSet test) {
  const auto mismatch = [&] {
    return InputError("The test study's classes, {}, are not those of the training study, {}.",
                      fmt::join(test.classes, ", "), fmt::join(training.classes, ", "));
  };
  if (test.classes.size() != training.classes.size()) {
    throw mismatch();
  }
  // Both are in the order of `make_target`, or end with the positive class.
  const Target known{.classes = training.classes};
  for (int label = test.classes.size() == 2 ? 1 : 0; label < std::ssize(test.classes); ++label) {
    if (find_class(known, test.classes[label]) != label) {
      throw mismatch();
    }
  }
  test.classes = training.classes;
  return test;
}

}  // namespace

ExampleSet load_examples(const Cohort& cohort, const std::vector<MethodChoice>& methods,
                         const ExampleOptions& options, const Progress& progress) {
  ExampleSet examples = label_examples(cohort, options);
  require_class_sizes(examples, kMinInfantsPerClass, std::nullopt);
  const Inputs offered = offered_by_all(examples, cohort, options.threads, progress);
  for (const MethodChoice& choice : methods) {
    examples.methods.push_back(make_method(choice, offered));
  }
  return with_features(std::move(examples), cohort, kMinInfantsPerClass, options.threads, progress);
}

ExampleSet load_test_examples(const Cohort& cohort, const ExampleSet& training,
                              const ExampleOptions& options, const Progress& progress) {
  ExampleSet examples = with_classes_of(training, label_examples(cohort, options));
  require_class_sizes(examples, 1, std::nullopt);
  if (!training.tracker.may_be(examples.tracker)) {
    throw InputError(
        "The test study comes from {} and the training study from {}. A model scores only its own "
        "tracker's poses. Track both in one way.",
        examples.tracker.describe(), training.tracker.describe());
  }
  examples.methods = training.methods;
  return with_features(std::move(examples), cohort, 1, options.threads, progress);
}

}  // namespace kinfant
