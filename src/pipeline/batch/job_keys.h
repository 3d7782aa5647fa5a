#pragma once

#include <string>

#include "pipeline/batch/plan.h"

namespace kinfant {

/// With each number in one spelling, and the content's hash in the place of each model's path.
[[nodiscard]] OptionValues comparable(OptionValues settings);

/// The name under which the outputs show a row's file.
[[nodiscard]] std::string shown_name(const CohortRow& row);

/// The job with the state that its folder has once it is done. The keys change whenever the result
/// could, and hash nothing that is secret and guessable. `settings` must be `comparable`.
[[nodiscard]] BatchJob with_keys(BatchJob job, const OptionValues& settings,
                                 const std::string& weights_sha256);

/// That state, for poses that have a key already.
[[nodiscard]] FolderState state_for(const BatchJob& job, const OptionValues& settings,
                                    const std::string& tracking_key);

/// Whether the folder's poses were made with these settings. `result` is the folder's.
[[nodiscard]] bool has_poses_for(const OptionValues& settings, const RecordingFolder& folder,
                                 const StoredResult& result);

}  // namespace kinfant
