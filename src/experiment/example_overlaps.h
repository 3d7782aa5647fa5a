#pragma once

#include <span>

#include "experiment/tasks/task_bytes.h"
#include "methods/example_set.h"

namespace kinfant::experiment {

/// A study's recordings with their surveys, in one order.
struct SurveyedExamples {
  const methods::ExampleSet& examples;
  std::span<const RecordingSurvey> surveys;
};

/// Finds the copies that `label_examples` cannot, whose files differ. Throws InputError if
/// recordings of two infants have the same poses for some seconds. That they do not is kept in the
/// cache.
void require_no_overlap(SurveyedExamples study, const TaskWork& work);

/// The same within `test`, and between it and `training`.
void require_no_overlap(SurveyedExamples training, SurveyedExamples test, const TaskWork& work);

}  // namespace kinfant::experiment
