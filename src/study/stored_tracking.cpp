#include "study/stored_tracking.h"

#include "analysis/finding_json.h"
#include "core/corrections.h"
#include "core/error.h"
#include "core/file_names.h"
#include "core/limits.h"
#include "formats/json_file.h"
#include "formats/motion_file.h"
#include "formats/recording_facts.h"
#include "loading/observations_file.h"
#include "system/input_file.h"
#include "system/same_file.h"
#include "system/sha256.h"
#include "system/staged_files.h"

namespace kinfant::study {
namespace fs = std::filesystem;
namespace {

using nlohmann::json;

constexpr std::string_view kTrackingFileName = "tracking.json";
constexpr std::string_view kObservationsFileName = "observations.bin";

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
                           const fs::path& poses, const std::string& tracking_key) {
  json file = {{"tracking_key", tracking_key},
               {"poses_sha256", system::sha256_of_file(poses)},
               {"motion_sha256", sha256_of_motion_beside(poses)},
               {"source", recording.raw.source()},
               {"tracker", recording.tracker.name},
               {"input_sha256", recording.input_sha256},
               {"weights_sha256", recording.tracker.weights_sha256},
               {"findings", analysis::findings_json<json>(recording.findings)},
               {"settings", json::array()}};
  std::ranges::transform(recording.settings, std::back_inserter(file["settings"]), setting_json);
  formats::write_json_file(folder / kTrackingFileName, file);
  if (poses == folder / kPosesFileName) {
    fs::remove_all(folder / kUncorrectedFolderName);
  }
}

std::optional<StoredTracking> read_stored_tracking(const fs::path& folder,
                                                   const std::string& tracking_key) {
  for (const fs::path& holder : {folder / kUncorrectedFolderName, folder}) {
    const fs::path poses = holder / kPosesFileName;
    const auto read = [&](const json& file) {
      return file.at("tracking_key").get<std::string>() == tracking_key
                 ? stored_recording_from(file, poses)
                 : std::nullopt;
    };
    if (std::optional<Recording> recording =
            fs::exists(poses) ? formats::read_json_or_empty(folder / kTrackingFileName, read)
                              : std::nullopt) {
      return StoredTracking{std::move(*recording), poses};
    }
  }
  return std::nullopt;
}

std::optional<Recording> read_corrected_tracking(const fs::path& folder,
                                                 const std::string& tracking_key) {
  std::optional<StoredTracking> stored = read_stored_tracking(folder, tracking_key);
  if (!stored) {
    return std::nullopt;
  }
  Recording& recording = stored->recording;
  if (stored->poses != folder / kPosesFileName) {
    Recording corrected = loading::load_pose_file(folder / kPosesFileName, {});
    if (std::ranges::count(corrected.findings, formats::kEditedCode, &Finding::code) > 0) {
      return std::nullopt;
    }
    corrected.raw.set_source(recording.raw.source());
    recording.raw = std::move(corrected.raw);
    std::ranges::copy_if(corrected.findings, std::back_inserter(recording.findings),
                         [](const Finding& finding) { return finding.code == kCorrectedCode; });
  }
  return std::move(recording);
}

fs::path keep_uncorrected(const fs::path& folder, const Recording& recording,
                          const fs::path& stored_poses) {
  fs::path poses = folder / kUncorrectedFolderName / kPosesFileName;
  if (system::same_file(stored_poses, poses)) {
    return poses;
  }
  // Stored files are copied, so that tracking.json holds for them however this run ends.
  const bool stored = !stored_poses.empty();
  system::StagedFiles files;
  if (!recording.motion.samples.empty()) {
    files.write(poses.parent_path() / formats::kMotionFileName,
                stored ? system::read_file(loading::motion_beside(stored_poses), kMaxPoseFileBytes)
                       : formats::to_motion_csv(recording.motion));
  }
  files.write(poses, stored ? system::read_file(stored_poses, kMaxPoseFileBytes)
                            : formats::to_poses_csv(recording));
  files.commit();
  return poses;
}

void write_stored_observations(const fs::path& folder,
                               std::span<const tracking::Observations> observed,
                               const std::string& tracking_key) {
  if (observed.empty()) {
    fs::remove(folder / kObservationsFileName);
  } else {
    system::write_file(folder / kObservationsFileName,
                       loading::to_observations_file(observed, tracking_key));
  }
}

std::vector<tracking::Observations> read_stored_observations(const fs::path& folder,
                                                             const std::string& tracking_key) {
  constexpr std::uintmax_t kMaxBytes = 2ULL << 30;
  const fs::path path = folder / kObservationsFileName;
  try {
    return loading::parse_observations(system::read_file(path, kMaxBytes), tracking_key,
                                       path.string());
  } catch (const InputError&) {
    return {};
  }
}

std::string sha256_of_motion_beside(const fs::path& poses) {
  const fs::path motion = loading::motion_beside(poses);
  return motion.empty() ? "" : system::sha256_of_file(motion);
}

}  // namespace kinfant::study
