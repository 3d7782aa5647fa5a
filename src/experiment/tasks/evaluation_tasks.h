#pragma once

#include <string>
#include <vector>

#include "experiment/evaluate.h"

// An evaluation one part at a time, for a workflow engine. `evaluate` then finds them done. Both
// functions throw as that does.

namespace kinfant::experiment {

/// In an order in which none needs a later one: those that start with "survey-", then "features-",
/// then "fit-". Parts of one kind may run at once.
[[nodiscard]] std::vector<std::string> list_evaluation_tasks(const EvaluateRequest& request);

/// Does the part unless it is done, and any that it needs and does not find.
TaskCounts do_evaluation_task(const EvaluateRequest& request, const std::string& name,
                              const Progress& progress);

}  // namespace kinfant::experiment
