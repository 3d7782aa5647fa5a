#pragma once

#include "evaluation/evaluation.h"
#include "experiment/evaluate_columns.h"
#include "experiment/tasks/fit_tasks.h"
#include "experiment/test_study.h"
#include "kinfant/evaluate.h"
#include "study/study_lock.h"

// Training and evaluating take the same three steps: `make_plan` opens the studies' tables,
// `load_planned` gets the features, and `predict_held_out` runs the folds.

namespace kinfant::experiment {

struct EvaluationDesign {
  evaluation::Folds folds;
  std::string phrase;
};

/// All that the options ask of the tested study's columns.
struct RequestedColumns {
  std::vector<ColumnPredictor> predictors;
  std::vector<Target> by;
  std::vector<std::string> cautions;
};

/// What is to be done, as far as the studies' tables tell. It refers to a study and to options.
struct Plan {
  const Study* study = nullptr;
  const EvaluateOptions* options = nullptr;
  evaluation::CrossValidationOptions validation;
  FoldExtraOptions extras;
  std::vector<methods::MethodChoice> choices;  // The controls last.
  std::vector<study::StudyReadLock> locks;     // Of the studies that are folders.
  methods::ExampleSet examples;  // Without methods and features, as are those of the test study.
  std::optional<methods::ExampleSet> test_examples;
  EvaluationDesign design;  // With a test study, its one fold has no infants yet.
  RequestedColumns columns;
};

/// Throws InputError for whatever can be refused without reading a recording, which takes long.
[[nodiscard]] Plan make_plan(const Study& study, const EvaluateOptions& options);

[[nodiscard]] TaskCache open_tasks(const Plan& plan);

/// The recordings of both studies, with the features of these of the plan's choices.
[[nodiscard]] FoldedExamples load_planned(const Plan& plan,
                                          const std::vector<methods::MethodChoice>& choices,
                                          const TaskWork& work);

/// The same for all the plan's methods and controls, among them the site.
[[nodiscard]] FoldedExamples load_planned(const Plan& plan, const TaskWork& work);

[[nodiscard]] FitTasks fit_tasks_of(const Plan& plan, const FoldedExamples& loaded, int method,
                                    const TaskWork& work);

/// Of each method and control that was loaded. A control that cannot run says why, and stops
/// nothing.
[[nodiscard]] evaluation::PredictionSet predict_held_out(const Plan& plan,
                                                         const FoldedExamples& loaded,
                                                         const TaskWork& work);

/// Tells `note` how many tasks were found done, if any were.
void tell_reused_tasks(const Plan& plan, const TaskCache& cache);

}  // namespace kinfant::experiment
