#include "commands/convert.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "core/error.h"
#include "formats/mirrored_poses.h"
#include "formats/pose_writers.h"
#include "formats/recording_facts.h"
#include "loading/load_pose_file.h"
#include "system/input_file.h"
#include "system/same_file.h"
#include "system/staged_files.h"

namespace kinfant::commands {
namespace fs = std::filesystem;
namespace {

void refuse_if_input(const fs::path& path, const fs::path& input) {
  if (system::same_file(path, input)) {
    throw input_error("{}: is the input, which is never overwritten. Give another name with -o.",
                      path.string());
  }
}

void require_replaceable(const fs::path& file, const fs::path& input,
                         bool (*is_ours)(std::string_view)) {
  refuse_if_input(file, input);
  if (fs::exists(file) &&
      !(fs::is_regular_file(file) && (fs::is_empty(file) || is_ours(system::read_start(file))))) {
    throw input_error(
        "{}: is there already, and is not an earlier output in this format. Move it, or give "
        "another name with -o.",
        file.string());
  }
}

/// The frames of an earlier output. Throws InputError if the folder holds anything else.
std::set<fs::path> earlier_frames(const fs::path& folder, const fs::path& input) {
  refuse_if_input(folder, input);
  if (!fs::exists(folder)) {
    return {};
  }
  if (!fs::is_directory(folder)) {
    throw input_error("{}: is a file. OpenPose has a file per frame, so give a folder with -o.",
                      folder.string());
  }
  std::set<fs::path> frames;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    if (name.starts_with('.')) {
      continue;
    }
    if (!name.ends_with("_keypoints.json")) {
      throw input_error("{}: holds other files, such as '{}'. Give a new or empty folder with -o.",
                        folder.string(), name);
    }
    require_replaceable(entry.path(), input, formats::is_our_openpose_json);
    frames.insert(entry.path());
  }
  return frames;
}

void write_openpose(const PoseTrack& track, const formats::PoseOrigin& origin,
                    const fs::path& folder, std::set<fs::path> earlier, const Progress& progress) {
  system::StagedFiles files;
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    report_progress(progress, "Writing frames", frame, track.frame_count());
    const fs::path file = folder / fmt::format("poses_{:012}_keypoints.json", frame);
    files.write(file, formats::to_openpose_json(track, frame, origin));
    earlier.erase(file);
  }
  files.commit();
  for (const fs::path& file : earlier) {
    fs::remove(file);
  }
}

/// For a format without times: the rate to pass on, and whether one rate is true to the times.
std::string note_on_times(const PoseTrack& track) {
  const int last = track.frame_count() - 1;
  const double step_s = track.time_s(last) / last;
  double worst_s = 0;
  for (int frame = 0; frame <= last; ++frame) {
    worst_s = std::max(worst_s, std::abs(track.time_s(frame) - frame * step_s));
  }
  std::string note =
      fmt::format("This format holds no times. The rate is {:.5g} frames a second.", 1 / step_s);
  if (worst_s > step_s / 2) {
    note += fmt::format(" That is a mean: the frames are uneven, and up to {:.2f} s off.", worst_s);
  }
  return note;
}

std::vector<std::string> notes_on_output(const PoseTrack& track, ConvertTarget target) {
  std::vector<std::string> notes;
  const Skeleton& skeleton = track.skeleton();
  const std::vector<std::string_view> lacking = formats::missing_limb_joints(skeleton);
  if (!lacking.empty()) {
    notes.push_back(fmt::format("An analysis would also need {}. Name them with --joint.",
                                fmt::join(lacking, ", ")));
  }
  if (target != ConvertTarget::kKinfant && track.frame_count() > 1) {
    notes.push_back(note_on_times(track));
  }
  if (target == ConvertTarget::kOpenPose) {
    const auto kept =
        std::ranges::count_if(formats::openpose_points_for(skeleton),
                              [&](const auto& name) { return !!skeleton.find(name); });
    if (kept < skeleton.size()) {
      notes.push_back(fmt::format("OpenPose's skeleton has no place for {} of the {} points.",
                                  skeleton.size() - kept, skeleton.size()));
    }
  }
  return notes;
}

}  // namespace

ConvertSummary convert(const ConvertRequest& request, const Progress& progress) {
  const bool as_kinfant = request.target == ConvertTarget::kKinfant;
  std::set<fs::path> earlier;
  if (request.target == ConvertTarget::kOpenPose) {
    earlier = earlier_frames(request.output, request.input);
  } else {
    require_replaceable(request.output, request.input,
                        as_kinfant ? formats::is_our_kinfant_csv : formats::is_our_deeplabcut_csv);
  }

  const formats::PoseReadResult read = formats::read_pose_file(request.input, request.poses);
  const PoseTrack& track = read.track;
  const formats::PoseOrigin origin = {formats::says_mirrored(read.findings), read.tracker_revision,
                                      read.findings, read.tracker};
  if (request.target == ConvertTarget::kOpenPose) {
    write_openpose(track, origin, request.output, std::move(earlier), progress);
  } else {
    system::write_file(request.output, as_kinfant ? formats::to_kinfant_csv(track, origin)
                                                  : formats::to_deeplabcut_csv(track, origin));
  }

  ConvertSummary summary = {.input_format = read.format,
                            .frame_count = track.frame_count(),
                            .point_count = track.skeleton().size(),
                            .notes = notes_on_output(track, request.target)};
  if (!read.skeleton.empty()) {
    summary.notes.push_back(
        fmt::format("Its numbered points were read as --skeleton {}.", read.skeleton));
  }
  for (const Finding& finding : read.findings) {
    summary.notes.push_back(finding.message);
  }
  if (origin.mirrored && !as_kinfant) {
    summary.notes.emplace_back(
        "Only Kinfant sees that mark in this format. Do not use the file as labels for the video "
        "as it is.");
  }
  if (!as_kinfant && std::ssize(read.findings) > (origin.mirrored ? 1 : 0)) {
    summary.notes.emplace_back("This format has no place for findings, so they stay behind.");
  }
  return summary;
}

}  // namespace kinfant::commands
