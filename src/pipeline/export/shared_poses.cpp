#include "pipeline/export/shared_poses.h"

#include "cleaning/assess.h"
#include "cleaning/sightings.h"
#include "core/error.h"
#include "pipeline/batch/marked_code.h"
#include "pipeline/batch/stored_tracking.h"
#include "study/recording_folders.h"

namespace kinfant {
namespace {

PoseTrack named_points(const PoseTrack& raw) {
  PoseTrack track(joints_of(raw.skeleton()), raw.times_s());
  track.set_source(raw.source());
  for (int index = 0; index < track.skeleton().size(); ++index) {
    const int source = *raw.skeleton().find(track.skeleton().names()[index]);
    for (int frame = 0; frame < raw.frame_count(); ++frame) {
      track.at(frame, index) = raw.at(frame, source);
    }
  }
  return track;
}

}  // namespace

SharedPoses read_shared_poses(const CohortRecording& recording,
                              const std::vector<RaterMark>& excluded) {
  std::optional<Recording> stored =
      read_stored_tracking(recording.folder, read_folder_state(recording.folder).tracking_key);
  if (!stored) {
    throw InputError("{}: is not as batch wrote it. Remove the folder and run batch again.",
                     recording.folder.string());
  }
  SharedPoses poses{.track = named_points(stored->raw),
                    .motion = std::move(stored->motion),
                    .mirrored = is_mirrored(*stored)};
  for (const Finding& finding : stored->findings) {
    poses.accompanied |= finding.code == "several_people" || finding.code == "several_infants";
    if (finding.stretch) {
      poses.left_out.push_back({.code = finding.code, .stretch = finding.stretch});
    } else {
      poses.noted.push_back({.code = finding.code});
    }
  }
  for (const RaterMark& mark : excluded) {
    poses.left_out.push_back({.code = marked_code(mark.kind), .stretch = mark.stretch});
  }
  return poses;
}

PoseTrack joints_to_cover_by(const SharedPoses& poses) {
  constexpr double kHandlingMarginS = 2;  // A hand is in view before it touches.
  std::vector<Finding> left_out = poses.left_out;
  for (Finding& finding : left_out) {
    if (finding.code == marked_code(RaterMarkKind::kHandling)) {
      finding.stretch->start_s -= kHandlingMarginS;
      finding.stretch->end_s += kHandlingMarginS;
    }
  }
  return assess(poses.track, {.min_usable_s = 0, .earlier_findings = left_out}).trusted;
}

}  // namespace kinfant
