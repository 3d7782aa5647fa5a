#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

// Which files of an output folder `evaluate` and `metrics` may replace or remove.

namespace kinfant::commands {

/// Where the features of a method or a control are exported to.
[[nodiscard]] std::filesystem::path features_path(const std::filesystem::path& folder,
                                                  std::string_view method);

/// The exported features that `folder` holds, of any method or control.
[[nodiscard]] std::vector<std::filesystem::path> exported_features(
    const std::filesystem::path& folder);

/// What a run that was killed had written and not yet renamed. It shows that the files beside it
/// are ours, so it is removed only when the evaluation is whole again.
[[nodiscard]] std::vector<std::filesystem::path> partial_outputs(
    const std::filesystem::path& folder);

/// Throws InputError if a file cannot be removed.
void remove_outdated(const std::vector<std::filesystem::path>& files);

/// Throws InputError unless each of `files` in `folder` is absent or part of an earlier evaluation,
/// which may have been killed.
void require_own_files(const std::filesystem::path& folder,
                       const std::vector<std::filesystem::path>& files);

}  // namespace kinfant::commands
