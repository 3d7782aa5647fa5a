#include "pipeline/recording.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/parse_number.h"
#include "formats/left_out_file.h"
#include "formats/mirrored_poses.h"
#include "formats/motion_file.h"
#include "tracking/network/model_store.h"

namespace kinfant {
namespace {

std::vector<Setting> settings_of(const PoseReadOptions& options, const PoseReadResult& read) {
  std::vector<Setting> settings = {{"input_format", read.format}};
  if (!read.skeleton.empty()) {
    settings.push_back({"skeleton", read.skeleton});
  }
  if (options.fps) {
    settings.push_back({"fps", *options.fps});
  }
  if (const std::optional<Point> size = options.picture_size) {
    settings.push_back({"picture_size", fmt::format("{}x{}", size->x, size->y)});
  }
  std::vector<std::string> joints;
  joints.reserve(options.joint_names.size());
  for (const auto& [name_in_file, joint] : options.joint_names) {
    joints.push_back(fmt::format("{}={}", joint, name_in_file));
  }
  if (!joints.empty()) {
    settings.push_back({"joints", fmt::to_string(fmt::join(joints, ", "))});
  }
  if (!options.person.empty()) {
    settings.push_back({"person", options.person});
  }
  if (const std::optional<Point> subject = options.subject) {
    settings.push_back({"subject", fmt::format("{},{}", subject->x, subject->y)});
  }
  return settings;
}

/// Only a video has frame differences, so poses that come with them are Kinfant's own. Those of a
/// simulated infant's video do not name their tracker.
TrackerIdentity tracker_of(const PoseReadResult& read, bool has_motion) {
  if (std::ranges::count(read.findings, kEditedCode, &Finding::code) > 0) {
    return {.name = std::string(kEditedSource)};
  }
  TrackerIdentity tracker{.name = read.track.source(), .revision = read.tracker_revision};
  if (has_motion || std::ranges::count(listed_models(), tracker.name, &ListedModel::name) > 0) {
    tracker.revision = tracker.revision_or_first();
  }
  if (tracker.revision == 0) {
    return with_implied_revision(std::move(tracker), /*simulated=*/false);
  }
  if (tracker.name == kSimulatedSource) {
    tracker.name.clear();
  }
  return tracker;
}

}  // namespace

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

Recording load_pose_file(const std::filesystem::path& path, const PoseReadOptions& options) {
  PoseReadResult read = read_poses(path, options);
  MotionSignal motion;
  if (const std::filesystem::path motion_path = motion_beside(path); !motion_path.empty()) {
    motion = read_motion_csv(motion_path, read.track.frame_count());
  }
  if (const std::filesystem::path left_out = left_out_beside(path); !left_out.empty()) {
    std::ranges::move(read_left_out_csv(left_out, read.track.duration_s()),
                      std::back_inserter(read.findings));
  }
  TrackerIdentity tracker = tracker_of(read, !motion.samples.empty());
  std::vector<Setting> settings = settings_of(options, read);
  return {.raw = std::move(read.track),
          .motion = std::move(motion),
          .tracker = std::move(tracker),
          .findings = std::move(read.findings),
          .input_sha256 = sha256_of_input(path),
          .settings = std::move(settings)};
}

std::filesystem::path motion_beside(const std::filesystem::path& poses) {
  const std::filesystem::path path = poses.parent_path() / kMotionFileName;
  return poses.filename() == kPosesFileName && is_motion_file(path) ? path : "";
}

std::filesystem::path left_out_beside(const std::filesystem::path& poses) {
  const std::filesystem::path path = poses.parent_path() / kLeftOutFileName;
  return poses.filename() == kPosesFileName && std::filesystem::exists(path) ? path : "";
}

}  // namespace kinfant
