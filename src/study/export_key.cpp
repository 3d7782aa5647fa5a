#include "study/export_key.h"

#include <random>
#include <ranges>

#include "cohort/label.h"
#include "cohort/new_id.h"
#include "cohort/private_folder.h"
#include "core/error.h"
#include "formats/json_file.h"

namespace kinfant::study {
namespace {

constexpr int kFormat = 1;
constexpr const char* kInfant = "infant";

}  // namespace

ExportKey::ExportKey(const std::filesystem::path& study)
    : file_(cohort::private_folder(study) / "export_key.json") {
  if (!std::filesystem::exists(file_)) {
    return;
  }
  try {
    const nlohmann::json file = formats::read_json_file(file_);
    if (file.at("format").get<int>() > kFormat) {
      throw input_error("{}: is from a newer Kinfant. Use that one.", file_.string());
    }
    file.at("ids").get_to(ids_);
    for (const nlohmann::json& entry : file.at("recordings")) {
      recordings_[entry.at("key")] = {entry.at("new_id"), entry.at("recording"), entry.at("infant"),
                                      entry.at("went_as")};
      taken_.insert(entry.at("new_id").get<std::string>());
    }
  } catch (const nlohmann::json::exception&) {
    throw input_error(
        "{}: is damaged. Restore it from a backup. If you delete it, the next export has other "
        "ids, and nothing tells who is who in earlier ones.",
        file_.string());
  }
  for (const auto& [name, id] : ids_ | std::views::values | std::views::join) {
    taken_.insert(id);
  }
}

std::string ExportKey::id_for(const std::string& kind, std::string_view name) {
  std::string& id = ids_[kind][cohort::label_key(name)];
  if (id.empty()) {
    id = draw(kind);
  }
  return id;
}

NewIds ExportKey::ids_for(const std::string& key, const CohortRecording& recording) {
  ExportedRecording& entry = recordings_[key];
  if (entry.new_id.empty()) {
    entry.new_id = draw("recording");
  }
  entry.recording = recording.id;
  entry.infant = id_for(kInfant, recording.infant);
  const std::string family = recording.family.empty() ? "" : id_for("family", recording.family);
  entry.went_as.insert({entry.infant, family});
  entry.went_as.erase("");
  return {entry.new_id, entry.infant, family};
}

std::set<std::string> ExportKey::forget(std::string_view infant,
                                        const std::set<std::string>& own_keys,
                                        const std::set<std::string>& kept_keys) {
  std::set<std::string> exported;
  std::string own_id;
  if (const auto named = ids_[kInfant].extract(cohort::label_key(infant))) {
    own_id = named.mapped();
    exported.insert(own_id);
  }
  std::set<std::string> borne;
  std::erase_if(recordings_, [&](const auto& keyed) {
    const auto& [key, entry] = keyed;
    if (!own_keys.contains(key) && (entry.infant != own_id || kept_keys.contains(key))) {
      return false;
    }
    exported.insert(entry.new_id);
    borne.insert(entry.went_as.begin(), entry.went_as.end());
    return true;
  });
  // An id that other recordings bear is another child's, under which these once went by mistake.
  for (const ExportedRecording& entry : recordings_ | std::views::values) {
    for (const std::string& id : entry.went_as) {
      borne.erase(id);
    }
  }
  for (const std::string& id : ids_[kInfant] | std::views::values) {
    if (borne.contains(id)) {
      exported.insert(id);
    }
  }
  for (auto& names : ids_ | std::views::values) {
    std::erase_if(names, [&borne](const auto& named) { return borne.contains(named.second); });
  }
  return exported;
}

void ExportKey::save() const {
  nlohmann::json recordings = nlohmann::json::array();
  for (const auto& [key, entry] : recordings_) {
    recordings.push_back({{"key", key},
                          {"new_id", entry.new_id},
                          {"recording", entry.recording},
                          {"infant", entry.infant},
                          {"went_as", entry.went_as}});
  }
  cohort::make_private_folder(file_.parent_path().parent_path(), file_.parent_path());
  formats::write_json_file(file_, {{"format", kFormat}, {"ids", ids_}, {"recordings", recordings}});
}

std::string ExportKey::draw(std::string_view kind) {
  std::random_device random;
  std::uniform_int_distribution<std::size_t> letter(0, cohort::kNewIdLetters.size() - 1);
  while (true) {
    std::string id = fmt::format("{}-", kind);
    for (std::size_t i = 0; i < cohort::kNewIdLength; ++i) {
      id += cohort::kNewIdLetters[letter(random)];
    }
    if (taken_.insert(id).second) {
      return id;
    }
  }
}

}  // namespace kinfant::study
