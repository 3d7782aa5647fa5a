#include "formats/recording_facts.h"

#include <algorithm>
#include <utility>

#include "core/error.h"
#include "core/limits.h"
#include "core/parse_number.h"
#include "formats/mirrored_poses.h"
#include "formats/pose_writers.h"
#include "formats/read_pose_file.h"

namespace kinfant::formats {

bool is_mirrored(const Recording& recording) {
  return says_mirrored(recording.findings) ||
         std::ranges::count(recording.settings, "mirror", &Setting::name) > 0;
}

// From the settings, since they are what a study keeps of a video beside its poses.
std::optional<Point> picture_size_of(const Recording& recording) {
  const auto has = [&](const char* name) {
    return std::ranges::count(recording.settings, name, &Setting::name) > 0;
  };
  if (has("mirror") && !has("display_rotation_deg")) {
    return std::nullopt;  // Unlike a video, a pose file is not flipped about the picture's middle.
  }
  if (std::ranges::count(recording.findings, kFrom3dCode, &Finding::code) > 0) {
    return std::nullopt;
  }
  const auto found = std::ranges::find(recording.settings, "picture_size", &Setting::name);
  const auto* text =
      found == recording.settings.end() ? nullptr : std::get_if<std::string>(&found->value);
  if (text == nullptr || text->find('x') == std::string::npos) {
    return std::nullopt;
  }
  const std::string_view both = *text;
  const std::optional<double> width = parse_number<double>(both.substr(0, both.find('x')));
  const std::optional<double> height = parse_number<double>(both.substr(both.find('x') + 1));
  return width && height ? std::optional(Point{*width, *height}) : std::nullopt;
}

std::vector<std::string_view> missing_limb_joints(const Skeleton& skeleton) {
  std::vector<std::string_view> missing;
  for (const Joint joint : kLimbJoints) {
    if (!skeleton.has(joint)) {
      missing.push_back(joint_name(joint));
    }
  }
  return missing;
}

void require_consistent(const Recording& recording) {
  const PoseTrack& track = recording.raw;
  if (track.frame_count() == 0) {
    throw input_error("The recording has no frames.");
  }
  if (track.time_s(0) != 0) {
    throw input_error("The recording's first frame is at {} s. Count its times from 0.",
                      track.time_s(0));
  }
  if (track.frame_count() > kMaxFrames || track.times_s().back() > kMaxDurationS) {
    throw input_error(
        "The recording has {} frames in {:.0f} s, and the limits are {} frames and {:.0f} s. Its "
        "times must be in seconds.",
        track.frame_count(), track.times_s().back(), kMaxFrames, kMaxDurationS);
  }
  const std::size_t samples = recording.motion.samples.size();
  if (samples != 0 && std::cmp_not_equal(samples, track.frame_count())) {
    throw input_error(
        "The recording has {} frames and {} motion samples. Give one for each, or none.",
        track.frame_count(), samples);
  }
}

std::string to_poses_csv(const Recording& recording) {
  return to_kinfant_csv(recording.raw, {is_mirrored(recording), recording.tracker.revision,
                                        recording.findings, recording.tracker.name});
}

}  // namespace kinfant::formats
