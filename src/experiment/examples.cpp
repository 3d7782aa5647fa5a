#include "experiment/examples.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "cohort/target.h"
#include "core/error.h"
#include "core/interrupt.h"
#include "evaluation/fit_pool.h"
#include "experiment/example_labels.h"
#include "experiment/example_overlaps.h"
#include "experiment/tasks/study_tasks.h"
#include "methods/extract.h"
#include "study/study_data.h"

namespace kinfant::experiment {
namespace {

/// `task` of each run of the recordings in turn, as shares of one task.
template <typename Task>
void for_each_run(const methods::ExampleSet& examples, StudyRole role, const std::string& task_name,
                  const TaskWork& work, const Task& task) {
  const auto count = static_cast<double>(examples.recordings.size());
  for (const RecordingRun& run : recording_runs(examples, role)) {
    throw_if_interrupted();
    task(run, {work.cache, work.threads,
               evaluation::progress_between(work.progress, task_name, run.begin / count,
                                            run.end / count)});
  }
}

std::vector<RecordingSurvey> surveys_of(const methods::ExampleSet& examples, StudyRole role,
                                        const TaskWork& work) {
  std::vector<RecordingSurvey> surveys;
  for_each_run(examples, role, "Reading the study", work,
               [&](const RecordingRun& run, const TaskWork& own) {
                 std::ranges::move(survey_run(examples, run, own), std::back_inserter(surveys));
               });
  return surveys;
}

methods::ExampleSet labelled_examples(const Study& study, const ExampleOptions& options) {
  const study::Data& data = study.data();
  methods::ExampleSet examples = label_examples(
      data.cohort, options, [&](std::size_t row) { return data.selection(static_cast<int>(row)); });
  for (methods::LabelledRecording& recording : examples.recordings) {
    throw_if_interrupted();
    recording.study = &study;
    recording.stamp = data.stamp(recording.row);
  }
  return examples;
}

methods::ExampleSet with_features(methods::ExampleSet examples, StudyRole role,
                                  const TaskWork& work) {
  for_each_run(examples, role, "Extracting features", work,
               [&](const RecordingRun& run, const TaskWork& own) {
                 for (std::vector<methods::Features>& of_method : extract_run(examples, run, own)) {
                   for (int i = run.begin; methods::Features& features : of_method) {
                     examples.recordings[i++].features.push_back(std::move(features));
                   }
                 }
               });
  const int min_infants = role == StudyRole::kTest ? 1 : kMinInfantsPerClass;
  for (int method = 0; method < std::ssize(examples.methods); ++method) {
    if (examples.methods[method].choice.required) {
      require_class_sizes(examples, min_infants, method);
    }
  }
  return examples;
}

/// The same recordings under the training study's classes, which may be spelt otherwise.
methods::ExampleSet with_classes_of(const methods::ExampleSet& training, methods::ExampleSet test) {
  const auto mismatch = [&] {
    return input_error("The test study's classes, {}, are not those of the training study, {}.",
                       fmt::join(test.classes, ", "), fmt::join(training.classes, ", "));
  };
  if (test.classes.size() != training.classes.size()) {
    throw mismatch();
  }
  // Both are in the order of `make_target`, or end with the positive class.
  const Target known{.classes = training.classes};
  for (int label = test.classes.size() == 2 ? 1 : 0; label < std::ssize(test.classes); ++label) {
    if (cohort::find_class(known, test.classes[label]) != label) {
      throw mismatch();
    }
  }
  test.classes = training.classes;
  return test;
}

}  // namespace

methods::ExampleSet open_examples(const Study& study, const ExampleOptions& options) {
  methods::ExampleSet examples = labelled_examples(study, options);
  require_class_sizes(examples, kMinInfantsPerClass, std::nullopt);
  return examples;
}

methods::ExampleSet open_test_examples(const Study& study, const methods::ExampleSet& training,
                                       const ExampleOptions& options) {
  methods::ExampleSet examples = with_classes_of(training, labelled_examples(study, options));
  require_class_sizes(examples, 1, std::nullopt);
  if (!training.tracker.may_be(examples.tracker)) {
    throw input_error(
        "The test study comes from {} and the training study from {}. A model scores only its own "
        "tracker's poses. Track both in one way{}.",
        examples.tracker.describe(), training.tracker.describe(),
        training.tracker.may_be_a_revision_of(examples.tracker)
            ? ": 'kinfant batch' with the older study's sheet tracks its videos again"
            : "");
  }
  return examples;
}

std::vector<methods::ReadyMethod> make_methods(const methods::ExampleSet& training,
                                               const std::vector<methods::MethodChoice>& choices,
                                               const TaskWork& work) {
  const std::vector<RecordingSurvey> surveys = surveys_of(training, StudyRole::kTraining, work);
  require_no_overlap({training, surveys}, work);
  methods::Inputs offered = surveys.front().inputs;
  for (const RecordingSurvey& survey : surveys) {
    offered = methods::common_inputs(offered, survey.inputs);
  }
  std::vector<methods::ReadyMethod> methods;
  methods.reserve(choices.size());
  for (const methods::MethodChoice& choice : choices) {
    methods.push_back(methods::make_method(choice, offered));
  }
  return methods;
}

methods::ExampleSet load_examples(methods::ExampleSet training,
                                  const std::vector<methods::MethodChoice>& choices,
                                  const TaskWork& work) {
  training.methods = make_methods(training, choices, work);
  return with_features(std::move(training), StudyRole::kTraining, work);
}

methods::ExampleSet load_test_examples(methods::ExampleSet test,
                                       const methods::ExampleSet& training, const TaskWork& work) {
  require_no_overlap({training, surveys_of(training, StudyRole::kTraining, work)},
                     {test, surveys_of(test, StudyRole::kTest, work)}, work);
  test.methods = training.methods;
  return with_features(std::move(test), StudyRole::kTest, work);
}

}  // namespace kinfant::experiment
