#include "sharing/export/shared_poses.h"

#include "cleaning/assess.h"
#include "cleaning/sightings.h"
#include "core/error.h"
#include "formats/recording_facts.h"
#include "study/marked_code.h"
#include "study/recording_folders.h"
#include "study/stored_tracking.h"

namespace kinfant::sharing {
namespace {

PoseTrack named_points(const PoseTrack& raw) {
  PoseTrack track(cleaning::joints_of(raw.skeleton()), raw.times_s());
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
                              const std::vector<ratings::RaterMark>& excluded) {
  std::optional<Recording> stored = study::read_stored_tracking(
      recording.folder, study::read_folder_state(recording.folder).tracking_key);
  if (!stored) {
    throw input_error("{}: is not as batch wrote it. Remove the folder and run batch again.",
                      recording.folder.string());
  }
  SharedPoses poses{.track = named_points(stored->raw),
                    .motion = std::move(stored->motion),
                    .mirrored = formats::is_mirrored(*stored)};
  for (const Finding& finding : stored->findings) {
    poses.accompanied |= finding.code == "several_people" || finding.code == "several_infants";
    if (finding.stretch) {
      poses.left_out.push_back({.code = finding.code, .stretch = finding.stretch});
    } else {
      poses.noted.push_back({.code = finding.code});
    }
  }
  for (const ratings::RaterMark& mark : excluded) {
    poses.left_out.push_back({.code = study::marked_code(mark.kind), .stretch = mark.stretch});
  }
  return poses;
}

PoseTrack joints_to_cover_by(const SharedPoses& poses) {
  constexpr double kHandlingMarginS = 2;  // A hand is in view before it touches.
  std::vector<Finding> left_out = poses.left_out;
  for (Finding& finding : left_out) {
    if (finding.code == study::marked_code(ratings::RaterMarkKind::kHandling)) {
      finding.stretch->start_s -= kHandlingMarginS;
      finding.stretch->end_s += kHandlingMarginS;
    }
  }
  return cleaning::assess_track(poses.track, {.min_usable_s = 0, .earlier_findings = left_out})
      .trusted;
}

}  // namespace kinfant::sharing
