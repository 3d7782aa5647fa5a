#include "experiment/evaluate_plan.h"

#include <algorithm>

#include "cohort/target.h"
#include "core/error.h"
#include "core/file_names.h"
#include "core/parse_number.h"
#include "evaluation/controls.h"
#include "experiment/evaluate_test_study.h"
#include "experiment/examples.h"
#include "experiment/io/evaluation_file.h"
#include "experiment/io/evaluation_folder.h"
#include "experiment/io/folds_file.h"
#include "experiment/io/predictions_file.h"
#include "formats/table.h"
#include "formats/text.h"
#include "study/current_study.h"
#include "system/same_file.h"
#include "system/staged_files.h"

namespace kinfant::experiment {
namespace {

EvaluationDesign choose_folds(const EvaluateRequest& request, const methods::ExampleSet& examples) {
  const std::string& choice = request.folds;
  if (choice == kLeaveOneOut) {
    return {evaluation::leave_one_out_folds(examples), "leave-one-out"};
  }
  if (choice == kLeaveOneSiteOut) {
    return {evaluation::site_folds(examples), "leave-one-site-out"};
  }
  if (const int count = parse_number<int>(choice).value_or(0); count >= 2) {
    evaluation::Folds folds =
        evaluation::stratified_folds(examples, count, request.validation.seed);
    const std::string phrase = fmt::format("{} stratified folds", folds.folds.size());
    return {std::move(folds), phrase};
  }
  if (!std::filesystem::exists(choice)) {
    throw input_error("`folds` is '{}'. Give a number from 2, {}, {}, or a file such as {}.",
                      formats::excerpt(choice), kLeaveOneOut, kLeaveOneSiteOut, kFoldsFileName);
  }
  return {read_folds(choice, examples, request.folds_encoding),
          "the folds in " + std::filesystem::path(choice).filename().string()};
}

RequestedColumns read_columns(const EvaluateRequest& request, const Cohort& cohort,
                              const std::vector<std::string>& classes) {
  RequestedColumns columns{
      .cautions = joined_labels_caution(cohort::make_target(cohort, request.target), classes)};
  std::set<std::string> taken = {formats::column_key(request.target)};
  for (const std::string& text : request.predictors) {
    columns.predictors.push_back(read_column_predictor(text, cohort, classes));
    if (!taken.insert(formats::column_key(columns.predictors.back().column)).second) {
      throw input_error("`predictors` '{}' names the target, or a column that is named twice.",
                        formats::excerpt(text));
    }
  }
  for (const std::string& name : request.by) {
    columns.by.push_back(column_groups(name, cohort::column_values(cohort, name)));
  }
  return columns;
}

void require_output_folder(const EvaluateRequest& request,
                           const std::vector<methods::MethodChoice>& choices) {
  const std::filesystem::path& folder = request.output;
  system::require_writable_folder(folder);
  std::vector<std::filesystem::path> files = exported_features(folder);
  files.insert(files.end(), {folder / kEvaluationFileName, folder / kReportFileName,
                             folder / kPredictionsFileName});
  if (writes_folds(request)) {
    files.push_back(folder / kFoldsFileName);
  }
  if (request.export_features) {
    for (const methods::MethodChoice& choice : choices) {
      files.push_back(features_path(folder, choice.info->name));
    }
    if (request.controls) {
      files.push_back(features_path(folder, evaluation::kSiteControl.name));
    }
  }
  require_own_files(folder, files);
}

}  // namespace

// Folds that were read from the output folder stay: they may name infants that this target leaves
// out.
bool writes_folds(const EvaluateRequest& request) {
  return !system::same_file(request.folds, request.output / kFoldsFileName);
}

EvaluationPlan plan_evaluation(const EvaluateRequest& request) {
  EvaluationPlan plan{.choices = methods::choose_methods(request.methods, request.settings),
                      .locks = {study::StudyReadLock(request.study)},
                      .study = study::read_current_study(request.study, request.target)};
  if (request.controls) {
    std::ranges::move(evaluation::control_choices(), std::back_inserter(plan.choices));
  }
  const ExampleOptions options{request.target, request.positive};
  plan.examples = open_examples(plan.study, options);
  const std::vector<std::string>& classes = plan.examples.classes;
  evaluation::require_decidable(request.validation.decision, static_cast<int>(classes.size()));

  if (request.test_study) {
    plan.locks.emplace_back(*request.test_study);
    plan.test_study = study::read_current_study(*request.test_study, request.target);
    require_separate_studies(plan.study, *plan.test_study, request.distinct_infants);
    plan.test_examples = open_test_examples(*plan.test_study, plan.examples, options);
    plan.design = {{.folds = {{"1"}}}, "a second study"};
  } else {
    plan.design = choose_folds(request, plan.examples);
  }
  plan.columns = read_columns(request, plan.test_study ? *plan.test_study : plan.study, classes);
  require_output_folder(request, plan.choices);
  return plan;
}

TaskCache open_tasks(const EvaluateRequest& request) {
  std::vector studies = {request.study};
  if (request.test_study) {
    studies.push_back(*request.test_study);
  }
  return {tasks_folder(request), std::move(studies)};
}

FoldedExamples load_folded_examples(const EvaluateRequest& request, const EvaluationPlan& plan,
                                    const std::vector<methods::MethodChoice>& choices,
                                    const TaskWork& work) {
  methods::ExampleSet training = load_examples(plan.examples, choices, work);
  if (!plan.test_examples) {
    return {std::move(training), plan.design.folds};
  }
  methods::ExampleSet tested = load_test_examples(*plan.test_examples, training, work);
  return join_studies(std::move(training), std::move(tested), request.distinct_infants);
}

}  // namespace kinfant::experiment
