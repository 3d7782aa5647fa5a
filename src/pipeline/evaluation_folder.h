#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

// Which files of an output folder `evaluate` and `metrics` may replace or remove.

namespace kinfant {

/// Where the features of a method or a control are exported to.
[[nodiscard]] std::filesystem::path features_path(const std::filesystem::path& folder,
                                                  std::string_view method);

/// The exported features that `folder` holds, of any method or control.
[[nodiscard]] std::vector<std::filesystem::path> exported_features(
    const std::filesystem::path& folder);

/// Throws InputError unless each of `files` in `folder` is absent or part of an earlier evaluation.
void require_own_files(const std::filesystem::path& folder,
                       const std::vector<std::filesystem::path>& files);

}  // namespace kinfant
