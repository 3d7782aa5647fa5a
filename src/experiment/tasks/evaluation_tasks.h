#pragma once

#include <string>
#include <vector>

#include "kinfant/evaluate.h"

// An evaluation one task at a time, for a workflow engine. `evaluate` then finds them in its
// `cache`. Both functions throw as that does.

namespace kinfant::experiment {

/// In an order in which none needs a later one: those that start with "survey-", then "features-",
/// then "fit-". Tasks of one kind may run at once.
[[nodiscard]] std::vector<std::string> list_evaluation_tasks(const Study& study,
                                                             const EvaluateOptions& options);

/// Does the task unless it is done, and any that it needs and does not find.
void do_evaluation_task(const Study& study, const EvaluateOptions& options, const std::string& name,
                        const Progress& progress);

}  // namespace kinfant::experiment
