#pragma once

#include "pipeline/evaluate.h"
#include "pipeline/evaluate_columns.h"
#include "pipeline/evaluate_test_study.h"
#include "pipeline/part_store.h"
#include "study/study_lock.h"

// What an evaluation is to do, as far as the studies' tables tell.

namespace kinfant {

struct EvaluationDesign {
  Folds folds;
  std::string phrase;
};

/// All that the request asks of the tested study's sheet.
struct RequestedColumns {
  std::vector<ColumnPredictor> predictors;
  std::vector<Target> by;
  std::vector<std::string> cautions;
};

struct EvaluationPlan {
  std::vector<MethodChoice> choices;  // The controls last.
  std::vector<StudyReadLock> locks;   // Of both studies.
  Cohort study;
  std::optional<Cohort> test_study;
  ExampleSet examples;  // Without methods and features, as are those of the test study.
  std::optional<ExampleSet> test_examples;
  EvaluationDesign design;  // With a test study, its one fold has no infants yet.
  RequestedColumns columns;
};

/// Throws InputError for whatever can be refused without reading a recording, which takes long.
[[nodiscard]] EvaluationPlan plan_evaluation(const EvaluateRequest& request);

[[nodiscard]] PartStore open_parts(const EvaluateRequest& request);

/// Whether folds.csv is among the outputs.
[[nodiscard]] bool writes_folds(const EvaluateRequest& request);

/// Those of both studies, for some of the plan's choices.
[[nodiscard]] FoldedExamples load_folded_examples(const EvaluateRequest& request,
                                                  const EvaluationPlan& plan,
                                                  const std::vector<MethodChoice>& choices,
                                                  const PartWork& work);

}  // namespace kinfant
