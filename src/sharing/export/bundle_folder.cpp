#include "sharing/export/bundle_folder.h"

#include <fmt/format.h>

#include <ranges>
#include <regex>

#include "cohort/bundle_files.h"
#include "core/error.h"
#include "core/file_names.h"
#include "core/version.h"
#include "formats/json_file.h"
#include "formats/left_out_file.h"
#include "formats/motion_file.h"
#include "study/study_file.h"

namespace kinfant::sharing {
namespace fs = std::filesystem;
namespace {

constexpr int kBundleFormat = 1;

bool is_partial(const fs::path& path) {
  return path.filename().string().starts_with(system::kPartialFilePrefix);
}

/// Whether an export can have made it. `name` is its path within the bundle.
bool is_bundles_own(const fs::directory_entry& entry, const fs::path& name) {
  static const std::regex folders(
      fmt::format("{}(/recording-[a-z]+)?", study::kRecordingsFolderName));
  static const std::set<fs::path> top = {cohort::kBundleFileName, cohort::kBundleSheetName,
                                         kMeasuresFileName, kDictionaryFileName, kBundleReadmeName};
  static const std::set<fs::path> below = {kPosesFileName, formats::kMotionFileName,
                                           formats::kLeftOutFileName, kSkeletonVideoName,
                                           kCoveredVideoName};
  if (entry.is_symlink()) {
    return false;
  }
  if (entry.is_directory()) {
    return std::regex_match(name.string(), folders);
  }
  return is_partial(name) || (name.has_parent_path() ? below : top).contains(name.filename());
}

bool bears_id(const fs::path& folder, const std::string& study_id) try {
  return fs::exists(folder / cohort::kBundleFileName) &&
         formats::read_json_file(folder / cohort::kBundleFileName).at("study").get<std::string>() ==
             study_id;
} catch (const nlohmann::json::exception&) {
  return false;
}

/// The files and folders of an earlier export, or of one that was cut off.
std::set<fs::path> earlier_content(const fs::path& folder, const std::string& study_id) {
  const bool ours = bears_id(folder, study_id);
  std::set<fs::path> names;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    const fs::path name = entry.path().lexically_relative(folder);
    if (!is_bundles_own(entry, name) || !(ours || entry.is_directory() || is_partial(name))) {
      throw input_error(
          "{}: holds {}, which is no part of a bundle of this study. Give a new or empty folder "
          "with -o.",
          folder.string(), name.string());
    }
    names.insert(name);
  }
  return names;
}

}  // namespace

fs::path in_bundle(std::string_view recording, std::string_view name) {
  return fs::path(study::kRecordingsFolderName) / recording / name;
}

BundleFolder::BundleFolder(fs::path folder, const std::string& study_id)
    : folder_(std::move(folder)) {
  if (folder_.empty()) {
    throw input_error("The bundle's folder has no name. Give one with -o.");
  }
  system::require_writable_folder(folder_);
  stale_ = earlier_content(folder_, study_id);
  // First, so that a commit that is cut off leaves a folder which the next export knows.
  const nlohmann::json mark = {
      {"format", kBundleFormat}, {"study", study_id}, {"version", version()}};
  write(cohort::kBundleFileName, mark.dump(2) + "\n");
}

fs::path BundleFolder::reserve(const fs::path& name) {
  stale_.erase(name);
  return files_.reserve(folder_ / name);
}

void BundleFolder::write(const fs::path& name, std::string_view content) {
  stale_.erase(name);
  files_.write(folder_ / name, content);
}

void BundleFolder::commit() {
  files_.commit();
  for (const fs::path& name : std::views::reverse(stale_)) {  // Files come before their folder.
    if (const fs::path path = folder_ / name; !fs::is_directory(path) || fs::is_empty(path)) {
      fs::remove(path);
    }
  }
}

}  // namespace kinfant::sharing
