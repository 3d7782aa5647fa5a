#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>

#include "system/staged_files.h"

namespace kinfant::sharing {

inline constexpr std::string_view kMeasuresFileName = "measures.csv";
inline constexpr std::string_view kBundleReadmeName = "README.txt";
inline constexpr std::string_view kSkeletonVideoName = "skeleton.mp4";
inline constexpr std::string_view kCoveredVideoName = "covered.mp4";

/// Where a recording's file lies in a bundle.
[[nodiscard]] std::filesystem::path in_bundle(std::string_view recording, std::string_view name);

/// A folder that ends up with one export's files and no others, since all in it will be sent.
class BundleFolder {
 public:
  /// Throws InputError unless the folder is absent, empty, or holds only a bundle that bears this
  /// new id of a study.
  BundleFolder(std::filesystem::path folder, const std::string& study_id);

  /// Both take a path within the bundle, and work as those of StagedFiles do.
  [[nodiscard]] std::filesystem::path reserve(const std::filesystem::path& name);
  void write(const std::filesystem::path& name, std::string_view content);

  /// Also removes what only the earlier bundle had, such as a withdrawn infant.
  void commit();

 private:
  std::filesystem::path folder_;
  std::set<std::filesystem::path> stale_;
  system::StagedFiles files_;
};

}  // namespace kinfant::sharing
