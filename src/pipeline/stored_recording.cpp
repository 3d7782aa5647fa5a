#include "pipeline/stored_recording.h"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "cleaning/assess.h"
#include "cleaning/incident.h"
#include "core/body_parts.h"
#include "core/error.h"
#include "core/limits.h"
#include "core/sha256.h"
#include "formats/motion_file.h"
#include "methods/extract.h"
#include "pipeline/analyze.h"
#include "study/json_file.h"

namespace kinfant {
namespace {

PoseTrack read_raw(const CohortRecording& recording) {
  const std::filesystem::path path = recording.folder / kPosesFileName;
  PoseTrack raw = read_poses(path, {}).track;
  if (!has_parts_only(raw.skeleton()) &&
      !std::ranges::all_of(kLimbJoints, [&](Joint joint) { return raw.skeleton().has(joint); })) {
    throw InputError("{}: lacks limb joints. Remove its folder and run batch again.",
                     path.string());
  }
  return raw;
}

bool has_motion(const CohortRecording& recording) {
  return is_motion_file(recording.folder / kMotionFileName);
}

std::vector<Stretch> read_usable(const std::filesystem::path& path) {
  // Times were rounded to a microsecond. Each end must stay on its side of the frame at that time.
  constexpr double kRoundingS = 2e-6;
  const auto damaged = [&path] {
    return InputError("{}: is damaged. Remove its folder and run batch again.", path.string());
  };
  std::vector<Stretch> usable;
  try {
    const nlohmann::json result = read_json_file(path);
    for (const nlohmann::json& stretch : result.at("usable_stretches")) {
      const auto time_s = [&](const char* key) {
        return std::clamp(stretch.at(key).get<double>() - kRoundingS, 0.0, kMaxDurationS);
      };
      usable.push_back({time_s("start_s"), std::max(time_s("start_s"), time_s("end_s"))});
    }
  } catch (const nlohmann::json::exception&) {
    throw damaged();
  }
  if (total_duration_s(usable) == 0) {
    throw damaged();
  }
  return unite(std::move(usable));
}

}  // namespace

StoredRecording read_stored_recording(const CohortRecording& recording) {
  PoseTrack raw = read_raw(recording);
  MotionSignal motion;
  if (has_motion(recording)) {
    motion = read_motion_csv(recording.folder / kMotionFileName, raw.frame_count());
  }
  std::vector<Stretch> usable = read_usable(recording.folder / kResultFileName);
  // The stored stretches also leave out what only the video showed, such as a cut.
  PoseTrack trusted = assess(raw, {.min_usable_s = 0}).trusted;
  const std::vector<bool> inside = within(usable, trusted.times_s());
  for (int frame = 0; frame < trusted.frame_count(); ++frame) {
    if (!inside[frame]) {
      std::ranges::fill(trusted.pose(frame), Keypoint{});
    }
  }
  return {std::move(raw), std::move(trusted), std::move(usable), std::move(motion)};
}

Inputs stored_inputs(const CohortRecording& recording) {
  return offered_by(read_raw(recording).skeleton(), has_motion(recording));
}

std::string stored_poses_sha256(const CohortRecording& recording) {
  return sha256_of_file(recording.folder / kPosesFileName);
}

}  // namespace kinfant
