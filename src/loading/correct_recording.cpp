#include <algorithm>

#include "cleaning/assess.h"
#include "cleaning/stretches.h"
#include "core/corrections.h"
#include "core/error.h"
#include "core/words.h"
#include "formats/left_out_file.h"
#include "formats/recording_facts.h"
#include "loading/tracked_recording.h"

namespace kinfant::loading {

tracking::Corrector corrector_for(const TrackedRecording& tracked) {
  const PoseTrack& track = tracked.recording.raw;
  std::vector<bool> closed(track.frame_count());
  for (const Finding& finding : tracked.recording.findings) {
    if (finding.stretch && finding.code != formats::kLeftOutCode) {
      const numeric::Run frames = cleaning::frames_of(*finding.stretch, track.times_s());
      std::fill(closed.begin() + frames.begin, closed.begin() + frames.end, true);
    }
    for (int frame = 0; finding.code == cleaning::kRepeatedFramesCode && frame < std::ssize(closed);
         ++frame) {
      closed[frame] = closed[frame] || std::ranges::none_of(track.pose(frame), &Keypoint::present);
    }
  }
  return {track, tracked.observed, std::move(closed)};
}

Recording with_corrections(const TrackedRecording& tracked,
                           std::span<const TrackCorrection> corrections) {
  Recording recording = tracked.recording;
  if (corrections.empty()) {
    return recording;
  }
  tracking::Corrector corrector = corrector_for(tracked);
  recording.raw = corrector.corrected(corrections);
  std::string message = fmt::format("A person made {} to the track.",
                                    count_in_words(std::ssize(corrections), "correction"));
  if (const std::size_t unused = corrections.size() - corrector.in_force(corrections).size();
      unused > 0) {
    message += fmt::format(
        " Not used, as the frames were left out, the sides are right already or the tracker has no "
        "such joint: {}.",
        unused);
  }
  if (tracked.observed.empty()) {
    message += " Only their own frames were changed, since these poses came without optical flow.";
  }
  recording.findings.push_back({kCorrectedCode, std::move(message)});
  recording.settings.push_back({kCorrectionsSetting, std::ssize(corrections)});
  return recording;
}

std::vector<TrackCorrection> across_mirror(std::vector<TrackCorrection> corrections,
                                           const Recording& recording) {
  const std::optional<Point> size = formats::picture_size_of(recording);
  return size && formats::is_mirrored(recording) ? flipped(std::move(corrections), size->x)
                                                 : corrections;
}

void require_correctable(const Recording& recording, const Overrides& overrides) {
  if (const std::optional<Point> size = formats::picture_size_of(recording)) {
    check_places(overrides.corrections, *size);
  }
  const PoseTrack& track = recording.raw;
  for (const TrackCorrection& correction : overrides.corrections) {
    if (!track.skeleton().has(correction.joint)) {
      throw input_error("{}: these poses have no {}.", where_is(correction),
                        joint_name(correction.joint));
    }
    if (correction.last() >= track.frame_count() && !overrides.end_s) {
      throw input_error("{}: there is no frame {}. The recording's frames are 0 to {}.",
                        where_is(correction), correction.last(), track.frame_count() - 1);
    }
  }
}

}  // namespace kinfant::loading
