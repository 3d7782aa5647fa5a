#pragma once

#include <span>

#include "methods/example_set.h"
#include "pipeline/part_bytes.h"

namespace kinfant {

/// A study's recordings with their surveys, in one order.
struct SurveyedExamples {
  const ExampleSet& examples;
  std::span<const RecordingSurvey> surveys;
};

/// Finds the copies that `label_examples` cannot, whose files differ. Throws InputError if
/// recordings of two infants have the same poses for some seconds. That they do not is kept in the
/// store.
void require_no_overlap(SurveyedExamples study, const PartWork& work);

/// The same within `test`, and between it and `training`.
void require_no_overlap(SurveyedExamples training, SurveyedExamples test, const PartWork& work);

}  // namespace kinfant
