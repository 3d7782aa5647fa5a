#include "core/interrupt.h"
#include "core/tracker_identity.h"
#include "kinfant/pose_files.h"
#include "kinfant/track_video.h"
#include "loading/load_pose_file.h"
#include "loading/load_segments.h"
#include "loading/load_video.h"
#include "system/input_file.h"

namespace kinfant {

Recording read_poses(const std::filesystem::path& path, const PoseReadOptions& options,
                     const Control& control) {
  const StopScope scope(control.stop);
  return apply_overrides(loading::load_pose_file(path, options), {});
}

Recording track_video(const std::filesystem::path& path, const TrackerOptions& options,
                      const Overrides& overrides, const Control& control) {
  const StopScope scope(control.stop);
  overrides.validate();
  loading::check_tracker_options(options);
  Recording recording = options.kind == TrackerKind::kFlow
                            ? loading::load_segments(path, options, overrides, control.progress)
                            : loading::load_video(path, options, overrides, control.progress);
  recording.tracker.revision = kTrackerRevision;
  recording.input_name = system::recording_name(path);
  return apply_overrides(std::move(recording), overrides);
}

}  // namespace kinfant
