#pragma once

#include "experiment/evaluate.h"
#include "experiment/evaluate_columns.h"
#include "experiment/evaluate_test_study.h"
#include "experiment/tasks/task_cache.h"
#include "study/study_lock.h"

// What an evaluation is to do, as far as the studies' tables tell.

namespace kinfant::experiment {

struct EvaluationDesign {
  evaluation::Folds folds;
  std::string phrase;
};

/// All that the request asks of the tested study's sheet.
struct RequestedColumns {
  std::vector<ColumnPredictor> predictors;
  std::vector<Target> by;
  std::vector<std::string> cautions;
};

struct EvaluationPlan {
  std::vector<methods::MethodChoice> choices;  // The controls last.
  std::vector<study::StudyReadLock> locks;     // Of both studies.
  Cohort study;
  std::optional<Cohort> test_study;
  methods::ExampleSet examples;  // Without methods and features, as are those of the test study.
  std::optional<methods::ExampleSet> test_examples;
  EvaluationDesign design;  // With a test study, its one fold has no infants yet.
  RequestedColumns columns;
};

/// Throws InputError for whatever can be refused without reading a recording, which takes long.
[[nodiscard]] EvaluationPlan plan_evaluation(const EvaluateRequest& request);

[[nodiscard]] TaskCache open_tasks(const EvaluateRequest& request);

/// Whether folds.csv is among the outputs.
[[nodiscard]] bool writes_folds(const EvaluateRequest& request);

/// Those of both studies, for some of the plan's choices.
[[nodiscard]] FoldedExamples load_folded_examples(const EvaluateRequest& request,
                                                  const EvaluationPlan& plan,
                                                  const std::vector<methods::MethodChoice>& choices,
                                                  const TaskWork& work);

}  // namespace kinfant::experiment
