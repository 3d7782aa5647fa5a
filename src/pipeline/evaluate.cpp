#include "pipeline/evaluate.h"

#include <algorithm>

#include "core/error.h"
#include "core/file_names.h"
#include "core/staged_files.h"
#include "evaluation/site_control.h"
#include "pipeline/evaluate_facts.h"
#include "pipeline/evaluate_plan.h"
#include "pipeline/evaluate_test_study.h"
#include "pipeline/evaluation_file.h"
#include "pipeline/evaluation_folder.h"
#include "pipeline/example_labels.h"
#include "pipeline/features_file.h"
#include "pipeline/folds_file.h"
#include "pipeline/part_notes.h"
#include "pipeline/predictions_file.h"
#include "report/evaluation_report.h"

namespace kinfant {
namespace {

FitParts fit_parts_of(const EvaluateRequest& request, const FoldedExamples& loaded, int method,
                      const PartWork& work) {
  return {plan_folds(loaded.examples, method, loaded.folds, request.validation), request.extras,
          work};
}

/// A control that cannot run says why, and stops nothing.
MethodPredictions run_method(const EvaluateRequest& request, const FoldedExamples& loaded,
                             int method, const PartWork& work) {
  const ExampleSet& examples = loaded.examples;
  const MethodChoice& choice = examples.methods[method].choice;
  const auto is_usable = [&](auto& r) { return r.features[method].values.rows() > 0; };
  if (std::ranges::none_of(examples.recordings, is_usable)) {
    return {.name = choice.info->name,
            .why_not_run = examples.recordings.front().features[method].why_empty};
  }
  try {
    require_class_sizes(examples, kMinInfantsPerClass, method);
    return choice.required
               ? fit_parts_of(request, loaded, method, work).cross_validate()
               : cross_validate(examples, method, loaded.folds, request.validation, work.progress);
  } catch (const InputError& error) {
    if (choice.required) {
      throw InputError("{}: {}", choice.info->name, error.what());
    }
    return {.name = choice.info->name, .why_not_run = error.what()};
  }
}

/// The methods asked for come first in both the examples and the evaluation.
Evaluation with_optional_tests(Evaluation evaluation, const EvaluateRequest& request,
                               const FoldedExamples& loaded, const PartWork& work) {
  for (int method = 0; method < std::ssize(request.methods); ++method) {
    PredictorResult& result = evaluation.predictors[method];
    if (request.permutations > 0 && !std::isnan(result.metrics.auc.value)) {
      result.permutation = permutation_result(
          result.metrics.auc.value,
          fit_parts_of(request, loaded, method, work).shuffle(shuffle_runs(request.permutations)));
      if (result.permutation->count == 0) {
        evaluation.cautions.push_back(fmt::format(
            "No permutation test is possible for {}. Labels are shuffled only among families of "
            "one size at one site, and that changes them too little or not at all.",
            result.predictions.name));
      }
    }
    if (request.window_folds) {
      result.window_leak = fit_parts_of(request, loaded, method, work).test_windows();
    }
  }
  const auto has_leak = [](const PredictorResult& own) { return own.window_leak.has_value(); };
  if (request.window_folds && std::ranges::none_of(evaluation.predictors, has_leak)) {
    evaluation.cautions.emplace_back(
        "No method has more than one window in a recording, so there are no folds of windows.");
  }
  return evaluation;
}

std::vector<std::string> design_cautions(const EvaluateRequest& request,
                                         const FoldedExamples& loaded, const RecordingFlow& flow) {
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
                   const Evaluation& evaluation) {
  const ExampleSet& examples = loaded.examples;
  // An earlier run's features may hold old labels, or an infant that has since been withdrawn.
  std::vector<std::filesystem::path> outdated = exported_features(request.output);
  std::ranges::move(partial_outputs(request.output), std::back_inserter(outdated));
  StagedFiles files;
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
  files.write(request.output / kReportFileName, evaluation_report(evaluation));
  files.commit();
  remove_outdated(outdated);
}

}  // namespace

std::filesystem::path parts_folder(const EvaluateRequest& request) {
  return request.output / kPartsFolderSuffix;
}

EvaluateSummary evaluate(const EvaluateRequest& request, const Progress& progress) {
  const EvaluationPlan plan = plan_evaluation(request);
  // A merge may run on a machine without the device. A fit that is left to it then says so.
  if (!std::filesystem::exists(parts_folder(request))) {
    for (const MethodChoice& choice : plan.choices) {
      require_runnable(choice, request.validation.device);
    }
  }
  if (plan.test_study) {
    require_separate_poses(plan.study, *plan.test_study);
  }
  PartStore store = open_parts(request);
  const PartWork work{store, request.validation.threads, progress};
  FoldedExamples loaded = load_folded_examples(request, plan, plan.choices, work);
  if (request.controls) {
    loaded.examples = with_site_control(std::move(loaded.examples));
  }
  const auto& [examples, folds] = loaded;

  PredictionSet set{.classes = examples.classes, .simulated = examples.simulated};
  for (int method = 0; method < std::ssize(examples.methods); ++method) {
    set.predictors.push_back(run_method(request, loaded, method, work));
  }
  for (const ColumnPredictor& column : plan.columns.predictors) {
    set.predictors.push_back(column_predictions(column, examples, folds));
  }
  Evaluation evaluation = with_optional_tests(assess_predictions(std::move(set), plan.columns.by),
                                              request, loaded, work);

  evaluation.subject = examples.target;
  evaluation.design = plan.design.phrase;
  evaluation.flow = recording_flow(examples, folds);
  std::ranges::copy(plan.columns.cautions, std::back_inserter(evaluation.cautions));
  std::ranges::move(design_cautions(request, loaded, *evaluation.flow),
                    std::back_inserter(evaluation.cautions));
  evaluation.facts = design_facts(request, examples, folds, plan.columns.predictors, evaluation);
  std::ranges::move(statistics_facts(evaluation), std::back_inserter(evaluation.facts));
  std::ranges::for_each(plan.locks, &StudyReadLock::require_unchanged);
  write_outputs(request, loaded, evaluation);
  if (!request.keep_parts) {
    store.remove_folder();
  }
  return {std::move(evaluation), store.counts()};
}

}  // namespace kinfant
