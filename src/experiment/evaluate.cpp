#include "experiment/evaluate.h"

#include <algorithm>

#include "core/error.h"
#include "core/file_names.h"
#include "evaluation/site_control.h"
#include "experiment/evaluate_facts.h"
#include "experiment/evaluate_plan.h"
#include "experiment/evaluate_test_study.h"
#include "experiment/example_labels.h"
#include "experiment/io/evaluation_file.h"
#include "experiment/io/evaluation_folder.h"
#include "experiment/io/features_file.h"
#include "experiment/io/folds_file.h"
#include "experiment/io/predictions_file.h"
#include "experiment/tasks/task_notes.h"
#include "report/evaluation_report.h"
#include "system/staged_files.h"

namespace kinfant::experiment {
namespace {

FitTasks fit_tasks_of(const EvaluateRequest& request, const FoldedExamples& loaded, int method,
                      const TaskWork& work) {
  return {evaluation::plan_folds(loaded.examples, method, loaded.folds, request.validation),
          request.extras, work};
}

/// A control that cannot run says why, and stops nothing.
evaluation::MethodPredictions run_method(const EvaluateRequest& request,
                                         const FoldedExamples& loaded, int method,
                                         const TaskWork& work) {
  const methods::ExampleSet& examples = loaded.examples;
  const methods::MethodChoice& choice = examples.methods[method].choice;
  const auto is_usable = [&](auto& r) { return r.features[method].values.rows() > 0; };
  if (std::ranges::none_of(examples.recordings, is_usable)) {
    return {.name = choice.info->name,
            .why_not_run = examples.recordings.front().features[method].why_empty};
  }
  try {
    require_class_sizes(examples, kMinInfantsPerClass, method);
    return choice.required ? fit_tasks_of(request, loaded, method, work).cross_validate()
                           : evaluation::cross_validate(examples, method, loaded.folds,
                                                        request.validation, work.progress);
  } catch (const InputError& error) {
    if (choice.required) {
      throw input_error("{}: {}", choice.info->name, error.what());
    }
    return {.name = choice.info->name, .why_not_run = error.what()};
  }
}

/// The methods asked for come first in both the examples and the evaluation.
evaluation::Evaluation with_optional_tests(evaluation::Evaluation evaluation,
                                           const EvaluateRequest& request,
                                           const FoldedExamples& loaded, const TaskWork& work) {
  for (int method = 0; method < std::ssize(request.methods); ++method) {
    evaluation::PredictorResult& result = evaluation.predictors[method];
    if (request.permutations > 0 && !std::isnan(result.metrics.auc.value)) {
      result.permutation = evaluation::permutation_result(
          result.metrics.auc.value,
          fit_tasks_of(request, loaded, method, work).shuffle(shuffle_runs(request.permutations)));
      if (result.permutation->count == 0) {
        evaluation.cautions.push_back(fmt::format(
            "No permutation test is possible for {}. Labels are shuffled only among families of "
            "one size at one site, and that changes them too little or not at all.",
            result.predictions.name));
      }
    }
    if (request.window_folds) {
      result.window_leak = fit_tasks_of(request, loaded, method, work).test_windows();
    }
  }
  const auto has_leak = [](const evaluation::PredictorResult& own) {
    return own.window_leak.has_value();
  };
  if (request.window_folds && std::ranges::none_of(evaluation.predictors, has_leak)) {
    evaluation.cautions.emplace_back(
        "No method has more than one window in a recording, so there are no folds of windows.");
  }
  return evaluation;
}

std::vector<std::string> design_cautions(const EvaluateRequest& request,
                                         const FoldedExamples& loaded,
                                         const evaluation::RecordingFlow& flow) {
  std::vector<std::string> cautions;
  if (const int lost = flow.failed + flow.not_assessable; lost > 0) {
    cautions.push_back(fmt::format(
        "{} of {} labelled recordings could not be assessed, and no figure includes them.", lost,
        lost + flow.used));
  }
  if (request.test_study) {
    std::ranges::move(test_study_cautions(loaded), std::back_inserter(cautions));
  }
  if (!request.validation.rebalance) {
    cautions.emplace_back(
        "The folds learned from unequal shares of the classes, which can pull a pooled AUC down.");
  }
  return cautions;
}

void write_outputs(const EvaluateRequest& request, const FoldedExamples& loaded,
                   const evaluation::Evaluation& evaluation) {
  const methods::ExampleSet& examples = loaded.examples;
  // An earlier run's features may hold old labels, or an infant that has since been withdrawn.
  std::vector<std::filesystem::path> outdated = exported_features(request.output);
  std::ranges::move(partial_outputs(request.output), std::back_inserter(outdated));
  system::StagedFiles files;
  for (int method = 0; request.export_features && method < std::ssize(examples.methods); ++method) {
    const std::filesystem::path path =
        features_path(request.output, examples.methods[method].choice.info->name);
    write_features(files.reserve(path), examples, method);
    std::erase(outdated, path);
  }
  if (writes_folds(request)) {
    files.write(request.output / kFoldsFileName, to_folds_csv(loaded.folds, examples));
  }
  files.write(request.output / kPredictionsFileName, to_predictions_csv(evaluation));
  files.write(request.output / kEvaluationFileName, to_evaluation_json(evaluation));
  files.write(request.output / kReportFileName, report::evaluation_report(evaluation));
  files.commit();
  remove_outdated(outdated);
}

}  // namespace

std::filesystem::path tasks_folder(const EvaluateRequest& request) {
  return request.output / kTasksFolderSuffix;
}

EvaluateSummary evaluate(const EvaluateRequest& request, const Progress& progress) {
  const EvaluationPlan plan = plan_evaluation(request);
  // A merge may run on a machine without the device. A fit that is left to it then says so.
  if (!std::filesystem::exists(tasks_folder(request))) {
    for (const methods::MethodChoice& choice : plan.choices) {
      methods::require_runnable(choice, request.validation.device);
    }
  }
  if (plan.test_study) {
    require_separate_poses(plan.study, *plan.test_study);
  }
  TaskCache store = open_tasks(request);
  const TaskWork work{store, request.validation.threads, progress};
  FoldedExamples loaded = load_folded_examples(request, plan, plan.choices, work);
  if (request.controls) {
    loaded.examples = evaluation::with_site_control(std::move(loaded.examples));
  }
  const auto& [examples, folds] = loaded;

  evaluation::PredictionSet set{.classes = examples.classes, .simulated = examples.simulated};
  for (int method = 0; method < std::ssize(examples.methods); ++method) {
    set.predictors.push_back(run_method(request, loaded, method, work));
  }
  for (const ColumnPredictor& column : plan.columns.predictors) {
    set.predictors.push_back(column_predictions(column, examples, folds));
  }
  evaluation::Evaluation evaluation = with_optional_tests(
      evaluation::assess_predictions(std::move(set), plan.columns.by), request, loaded, work);

  evaluation.subject = examples.target;
  evaluation.design = plan.design.phrase;
  evaluation.flow = recording_flow(examples, folds);
  std::ranges::copy(plan.columns.cautions, std::back_inserter(evaluation.cautions));
  std::ranges::move(design_cautions(request, loaded, *evaluation.flow),
                    std::back_inserter(evaluation.cautions));
  evaluation.facts = design_facts(request, examples, folds, plan.columns.predictors, evaluation);
  std::ranges::move(statistics_facts(evaluation), std::back_inserter(evaluation.facts));
  std::ranges::for_each(plan.locks, &study::StudyReadLock::require_unchanged);
  write_outputs(request, loaded, evaluation);
  if (!request.keep_tasks) {
    store.remove_folder();
  }
  return {std::move(evaluation), store.counts()};
}

}  // namespace kinfant::experiment
