#include "study/content_hashes.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <ctime>

#include "cohort/private_folder.h"
#include "core/error.h"
#include "core/limits.h"
#include "formats/json_file.h"
#include "formats/read_pose_file.h"
#include "system/file_stamp.h"
#include "system/input_file.h"
#include "system/sha256.h"

namespace kinfant::study {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view kFileName = ".hashes.json";

/// The coarsest file system in use, FAT, keeps times to two seconds.
constexpr std::time_t kSettlingS = 2;

/// Empty if the file changed lately, or is gone.
std::string facts_of(const fs::path& path) {
  const system::FileStamp stamp = system::file_stamp(path);
  const bool settled =
      stamp.changed_s != 0 && std::abs(std::time(nullptr) - stamp.changed_s) > kSettlingS;
  return settled ? stamp.text : "";
}

std::string input_stamp(const fs::path& input) {
  std::vector<std::string> facts = {facts_of(input)};
  if (fs::is_directory(input)) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(input)) {
      facts.push_back(facts_of(entry.path()));
    }
  } else {
    facts.push_back(system::read_start(input));
  }
  std::ranges::sort(facts);
  return facts.front().empty() ? "" : system::sha256(fmt::to_string(fmt::join(facts, "\n")));
}

fs::path listed_contents_path(const fs::path& study) {
  return cohort::private_folder(study) / "inputs.json";
}

KnownHashes read_hashes(const fs::path& file) {
  return formats::read_json_or_empty(
      file, [](const nlohmann::json& hashes) { return hashes.get<KnownHashes>(); });
}

}  // namespace

KnownHashes read_known_hashes(const fs::path& study) { return read_hashes(study / kFileName); }

void write_known_hashes(const fs::path& study, const KnownHashes& hashes) {
  formats::write_json_file(study / kFileName, hashes);
}

ListedContents read_listed_contents(const fs::path& study) {
  return read_hashes(listed_contents_path(study));
}

void write_listed_contents(const fs::path& study, const ListedContents& contents) {
  cohort::make_private_folder(study, cohort::private_folder(study));
  formats::write_json_file(listed_contents_path(study), contents);
}

void forget_contents(const fs::path& study, const std::set<std::string>& contents) {
  for (const fs::path& file : {study / kFileName, listed_contents_path(study)}) {
    KnownHashes hashes = read_hashes(file);
    if (std::erase_if(hashes, [&](const auto& entry) { return contents.contains(entry.second); }) >
        0) {
      formats::write_json_file(file, hashes);
    }
  }
}

ContentHash hash_input(const fs::path& input, const KnownHashes& known) {
  try {
    if (std::error_code unreadable; !fs::is_directory(input, unreadable)) {
      system::require_input_file(input, kMaxVideoBytes);
    }
    // Taken first, so that a change during the reading leaves the stamp out of date.
    const std::string stamp = input_stamp(input);
    const auto found = known.find(stamp);
    return {found != known.end() ? found->second : formats::sha256_of_input(input), stamp};
  } catch (const fs::filesystem_error& error) {
    throw input_error("{}: cannot be read: {}.", input.string(), error.code().message());
  }
}

}  // namespace kinfant::study
