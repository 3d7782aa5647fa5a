#pragma once

#include <map>
#include <string>
#include <vector>

#include "pipeline/batch/plan.h"

namespace kinfant {

using OptionValues = std::map<std::string, std::vector<std::string>>;

/// With each number in one spelling, and the content's hash in the place of each model's path.
[[nodiscard]] OptionValues comparable(OptionValues settings);

/// The name under which the outputs show a row's file.
[[nodiscard]] std::string shown_name(const CohortRow& row);

/// The state of the job's folder once it is done. Its keys change whenever the result could, and
/// hash nothing that is secret and guessable. `settings` must be `comparable`.
[[nodiscard]] FolderState state_for(const BatchJob& job, const OptionValues& settings,
                                    const std::string& weights_sha256);

}  // namespace kinfant
