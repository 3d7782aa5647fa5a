#include "study/tuned_networks.h"

#include <fmt/format.h>

#include <algorithm>

#include "cohort/private_folder.h"
#include "formats/json_file.h"
#include "tracking/network/model_store.h"

namespace kinfant::study {
namespace fs = std::filesystem;
namespace {

fs::path notes_of_user() { return tracking::model_store_from_environment(true).folder / "tuned"; }

fs::path notes_of_study(const fs::path& study) { return cohort::private_folder(study) / "tuned"; }

}  // namespace

std::vector<fs::path> note_network(const fs::path& network, const std::string& sha256,
                                   const std::set<std::string>& videos,
                                   const std::vector<fs::path>& studies) {
  const nlohmann::json note = {{"path", fs::absolute(network).lexically_normal().string()},
                               {"sha256", sha256},
                               {"videos", videos}};
  std::vector<fs::path> failed;
  const auto write = [&](const fs::path& folder, const fs::path& study) {
    try {
      if (!study.empty()) {
        cohort::make_private_folder(study, folder);
      }
      formats::write_json_file(folder / (sha256 + ".json"), note);
    } catch (const InputError&) {
      failed.push_back(folder);
    }
  };
  if (!videos.empty()) {
    write(notes_of_user(), {});
  }
  for (const fs::path& study : studies) {
    write(notes_of_study(study), study);
  }
  return failed;
}

std::set<std::string> networks_holding(const std::set<std::string>& videos, const fs::path& study) {
  const auto name_if_held = [&](const nlohmann::json& note) {
    const auto held = [&](const std::string& video) { return videos.contains(video); };
    return std::ranges::any_of(note.at("videos").get<std::vector<std::string>>(), held)
               ? fmt::format("{} (weights {:.8})", note.at("path").get<std::string>(),
                             note.at("sha256").get<std::string>())
               : std::string();
  };
  std::set<std::string> networks;
  for (const fs::path& folder : {notes_of_user(), notes_of_study(study)}) {
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
      networks.insert(formats::read_json_or_empty(entry.path(), name_if_held));
    }
  }
  networks.erase("");
  return networks;
}

}  // namespace kinfant::study
