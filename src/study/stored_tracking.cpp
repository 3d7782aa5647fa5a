#include "study/stored_tracking.h"

#include "analysis/finding_json.h"
#include "core/error.h"
#include "core/file_names.h"
#include "formats/json_file.h"
#include "system/sha256.h"

namespace kinfant::study {
namespace fs = std::filesystem;
namespace {

using nlohmann::json;

constexpr std::string_view kTrackingFileName = "tracking.json";

json setting_json(const Setting& setting) {
  return {setting.name, std::visit([](const auto& value) { return json(value); }, setting.value)};
}

Setting setting_from(const json& pair) {
  const json& value = pair.at(1);
  if (value.is_boolean()) {
    return {pair.at(0), value.get<bool>()};
  }
  if (value.is_number_integer()) {
    return {pair.at(0), value.get<std::int64_t>()};
  }
  if (value.is_number()) {
    return {pair.at(0), value.get<double>()};
  }
  return {pair.at(0), value.get<std::string>()};
}

std::optional<Recording> stored_recording_from(const json& file, const fs::path& poses) {
  Recording recording = loading::load_pose_file(poses, {});
  if (recording.input_sha256 != file.at("poses_sha256").get<std::string>() ||
      sha256_of_motion_beside(poses) != file.at("motion_sha256").get<std::string>()) {
    return std::nullopt;
  }
  recording.raw.set_source(file.at("source"));
  recording.tracker.name = file.at("tracker");
  recording.input_sha256 = file.at("input_sha256");
  recording.tracker.weights_sha256 = file.at("weights_sha256");
  recording.findings = analysis::findings_from(file.at("findings"));
  recording.settings.clear();
  std::ranges::transform(file.at("settings"), std::back_inserter(recording.settings), setting_from);
  return recording;
}

}  // namespace

void write_stored_tracking(const fs::path& folder, const Recording& recording,
                           const std::string& tracking_key) {
  json file = {{"tracking_key", tracking_key},
               {"poses_sha256", system::sha256_of_file(folder / kPosesFileName)},
               {"motion_sha256", sha256_of_motion_beside(folder / kPosesFileName)},
               {"source", recording.raw.source()},
               {"tracker", recording.tracker.name},
               {"input_sha256", recording.input_sha256},
               {"weights_sha256", recording.tracker.weights_sha256},
               {"findings", analysis::findings_json<json>(recording.findings)},
               {"settings", json::array()}};
  std::ranges::transform(recording.settings, std::back_inserter(file["settings"]), setting_json);
  formats::write_json_file(folder / kTrackingFileName, file);
}

std::optional<Recording> read_stored_tracking(const fs::path& folder,
                                              const std::string& tracking_key) {
  return formats::read_json_or_empty(folder / kTrackingFileName, [&](const json& file) {
    return file.at("tracking_key").get<std::string>() == tracking_key
               ? stored_recording_from(file, folder / kPosesFileName)
               : std::nullopt;
  });
}

std::string sha256_of_motion_beside(const fs::path& poses) {
  const fs::path motion = loading::motion_beside(poses);
  return motion.empty() ? "" : system::sha256_of_file(motion);
}

}  // namespace kinfant::study
