#include "cohort/input_search.h"

#include <algorithm>
#include <fstream>
#include <functional>
#include <limits>
#include <set>

#include "core/error.h"
#include "core/file_names.h"
#include "core/interrupt.h"
#include "formats/left_out_file.h"
#include "formats/motion_file.h"
#include "formats/read_pose_file.h"
#include "formats/text.h"
#include "system/input_file.h"

namespace kinfant::cohort {
namespace fs = std::filesystem;
namespace {

constexpr int kMaxEntries = 1'000'000;

std::string extension_of(const fs::path& path) {
  return formats::lower_case(path.extension().string());
}

bool holds_results(const fs::path& folder) {
  std::error_code unreadable;
  return fs::exists(folder / kStudyFileName, unreadable) ||
         (fs::exists(folder / kResultFileName, unreadable) &&
          fs::exists(folder / kReportFileName, unreadable));
}

/// The frames must outnumber the other recordings, which they would otherwise hide.
bool holds_frames(const fs::path& folder) {
  int frames = 0;
  int numbered = 0;  // Files that only their content shows to be frames.
  int others = 0;
  std::error_code unreadable;
  fs::directory_iterator entry(folder, unreadable);
  for (int i = 0; i < kMaxEntries && entry != fs::directory_iterator(); ++i, ++entry) {
    const std::string name = entry->path().filename();
    if (name.starts_with('.')) {
      continue;
    }
    if (name.ends_with("_keypoints.json")) {
      ++frames;
    } else if (formats::has_digit(name) &&
               (extension_of(name) == ".json" || extension_of(name) == ".txt")) {
      ++numbered;
    } else if (has_recording_extension(name)) {
      ++others;
    }
  }
  return frames > others + numbered || fs::exists(folder / "joints_2Ddep", unreadable) ||
         (frames + numbered > others && formats::is_folder_of_frames(folder));
}

/// A table whose first line names an infant and a file lists recordings, and is not one. But a
/// DeepLabCut table starts with its project's name, which may hold any word.
bool is_cohort_sheet(const fs::path& path) {
  constexpr std::streamsize kLongestHeader = 4096;
  std::string start(kLongestHeader, '\0');
  std::ifstream(path).getline(start.data(), kLongestHeader);
  start = formats::lower_case(start);
  const auto holds = [&start](std::string_view word) {
    return start.find(word) != std::string::npos;
  };
  const bool of_deeplabcut = start.find("scorer") <= std::string_view("\uFEFF\"").size();
  return holds("infant") && holds("file") && !of_deeplabcut;
}

struct Search {
  std::vector<fs::path> found;
  bool complete = true;
};

Search search(const fs::path& root, int max_depth) {
  Search result;
  std::error_code unreadable;
  fs::recursive_directory_iterator entry(root, fs::directory_options::skip_permission_denied,
                                         unreadable);
  for (int count = 0; entry != fs::recursive_directory_iterator(); ++entry) {
    throw_if_interrupted();
    const fs::path& path = entry->path();
    const bool folder = entry->is_directory(unreadable);
    const bool ignored =
        path.filename().string().starts_with('.') || (folder && holds_results(path));
    const bool recording =
        !ignored && (folder ? holds_frames(path)
                            : entry->is_regular_file(unreadable) && has_recording_extension(path));
    if (recording && (extension_of(path) != ".csv" || !is_cohort_sheet(path))) {
      result.found.push_back(path);
    }
    if (ignored || recording || entry.depth() >= max_depth) {
      entry.disable_recursion_pending();
    }
    if (++count == kMaxEntries) {
      result.complete = false;
      break;
    }
  }
  std::ranges::sort(result.found);
  return result;
}

fs::path normal(const fs::path& path) {
  const fs::path full = fs::absolute(path).lexically_normal();
  return full.has_filename() ? full : full.parent_path();
}

fs::path shared_folder(const fs::path& a, const fs::path& b) {
  fs::path shared;
  std::for_each(a.begin(), std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first,
                [&shared](const fs::path& part) { shared /= part; });
  return shared;
}

std::string kind_of(const fs::path& path) {
  if (has_video_extension(path)) {
    return "video";
  }
  return has_recording_extension(path) ? extension_of(path) : "frames";
}

}  // namespace

bool has_video_extension(const fs::path& path) {
  static const std::set<std::string> extensions = {
      ".3gp", ".asf",  ".avi", ".dv",  ".flv", ".m2ts", ".m4v", ".mkv", ".mod",  ".mov",
      ".mp4", ".mpeg", ".mpg", ".mts", ".mxf", ".ogv",  ".ts",  ".vob", ".webm", ".wmv"};
  return extensions.contains(extension_of(path));
}

bool has_recording_extension(const fs::path& path) {
  static const std::set<std::string> extensions = {".csv", ".h5",  ".hdf5", ".json",
                                                   ".npy", ".npz", ".tsv"};
  return extensions.contains(extension_of(path)) || has_video_extension(path);
}

std::string recording_stem(const fs::path& input) {
  const fs::path name = system::recording_name(input);
  return (has_recording_extension(name) ? name.stem() : name).string();
}

std::vector<fs::path> find_recordings(const fs::path& folder) {
  Search all = search(folder, std::numeric_limits<int>::max());
  if (!all.complete) {
    throw input_error("{}: holds more than {} files. List the recordings in a sheet.",
                      folder.string(), kMaxEntries);
  }
  if (std::ranges::any_of(all.found, has_video_extension)) {
    std::erase_if(all.found, std::not_fn(has_video_extension));
  }
  return all.found;
}

std::vector<fs::path> find_unlisted(const std::vector<fs::path>& listed) {
  std::set<fs::path> names;  // Without extensions: poses beside their video are not forgotten.
  std::set<std::string> kinds;
  fs::path root;
  std::ptrdiff_t most_parts = 0;
  for (const fs::path& input : listed) {
    const fs::path folder = normal(input).parent_path();
    names.insert(folder / recording_stem(input));
    kinds.insert(kind_of(normal(input)));
    if (std::error_code unreadable; fs::is_directory(folder, unreadable)) {
      root = root.empty() ? folder : shared_folder(root, folder);
      most_parts = std::max(most_parts, std::distance(folder.begin(), folder.end()));
    }
  }
  const auto depth = static_cast<int>(most_parts - std::distance(root.begin(), root.end()));
  std::vector<fs::path> found = search(root, depth).found;
  std::erase_if(found, [&](const fs::path& path) {
    const bool accompanies = (path.filename() == formats::kMotionFileName ||
                              path.filename() == formats::kLeftOutFileName) &&
                             names.contains(path.parent_path() / fs::path(kPosesFileName).stem());
    return accompanies || !kinds.contains(kind_of(path)) ||
           names.contains(path.parent_path() / recording_stem(path));
  });
  return found;
}

}  // namespace kinfant::cohort
