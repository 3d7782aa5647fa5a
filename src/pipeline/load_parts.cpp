#include "pipeline/load_parts.h"

#include <algorithm>

#include "cleaning/assess.h"
#include "core/sha256.h"
#include "core/tracker_name.h"
#include "formats/marks_file.h"
#include "pipeline/video_pictures.h"
#include "tracking/marks/marks_from_poses.h"
#include "tracking/marks/track_parts.h"

namespace kinfant {
namespace {

PartTrackOptions track_options(const TrackerOptions& options, const Overrules& overrules) {
  return {.end_s = overrules.kept().end_s, .threads = options.threads};
}

TrackResult follow_parts(VideoPictures& pictures, std::span<const PartMark> marks,
                         const PartTrackOptions& options, const Progress& progress) {
  return pictures.on_frames(
      track_parts(pictures.source(), pictures.info().duration_s, marks, options, progress),
      options.end_s);
}

Recording with_parts(Recording recording, TrackResult tracked, const VideoInfo& video) {
  std::string& name = recording.tracker.name;
  name = TrackerName{.model = std::string(kFlowTrackerName),
                     .no_adapt = TrackerName::parse(name).no_adapt}
             .text();
  recording.raw = std::move(tracked.track);
  recording.raw.set_source(video.comment == kSimulatedSource ? video.comment : name);
  recording.motion = std::move(tracked.motion);
  std::ranges::move(tracked.findings, std::back_inserter(recording.findings));
  return recording;
}

Recording from_marks_file(const std::filesystem::path& path, const TrackerOptions& options,
                          const Overrules& overrules, const Progress& progress) {
  VideoPictures pictures(path, options.threads);
  const VideoInfo& video = pictures.info();
  const Point size{static_cast<double>(video.size.width), static_cast<double>(video.size.height)};
  TrackResult tracked = follow_parts(pictures, read_marks(options.marks, size),
                                     track_options(options, overrules), progress);
  Recording recording{.raw = PoseTrack(parts_skeleton(), {}),
                      .findings = pictures.findings(overrules.kept().end_s),
                      .width_px = size.x,
                      .input_sha256 = sha256_of_file(path),
                      .settings = video_settings(video)};
  recording.settings.push_back({"marks_sha256", sha256_of_file(options.marks)});
  return with_parts(std::move(recording), std::move(tracked), video);
}

/// Why the network's poses were left out for a time, or altogether. What it says of single joints
/// does not hold for the parts.
std::vector<Finding> reasons_for_no_marks(Assessment assessment) {
  const auto in_usable_time = [&usable = assessment.usable](const Finding& finding) {
    return !usable.empty() &&
           (!finding.stretch || std::ranges::any_of(usable, [&](Stretch stretch) {
             return std::min(stretch.end_s, finding.stretch->end_s) >
                    std::max(stretch.start_s, finding.stretch->start_s);
           }));
  };
  std::erase_if(assessment.findings, in_usable_time);
  return std::move(assessment.findings);
}

// The video is read twice. The first time is the usual tracking and assessment, so that marks are
// placed on the infant and nobody else, and only while it lies on its back.
Recording from_network(const std::filesystem::path& path, const TrackerOptions& options,
                       const Overrules& overrules, std::optional<Point> subject,
                       const Progress& progress) {
  Recording recording = load_video(path, options, overrules, subject, progress);
  std::vector<Finding> known = recording.findings;
  if (overrules.start_s) {
    known.push_back({.stretch = Stretch{0, *overrules.start_s}});
  }
  constexpr double kShortestUsefulS = 2;
  Assessment assessment =
      assess(recording.raw, {.min_usable_s = kShortestUsefulS, .earlier_findings = known});
  const std::vector<PartMark> marks = marks_from_poses(assessment.trusted, assessment.usable);
  for (Finding& finding : reasons_for_no_marks(std::move(assessment))) {
    // The length is judged again, against the user's own minimum.
    if (finding.code != "too_short" &&
        std::ranges::count(known, finding.code, &Finding::code) == 0) {
      recording.findings.push_back(std::move(finding));
    }
  }
  recording.settings.push_back({"marks", "network"});

  VideoPictures pictures(path, options.threads);
  PartTrackOptions track = track_options(options, overrules);
  track.unchecked_s = 0;
  TrackResult tracked = follow_parts(pictures, marks, track, progress);
  tracked.findings.clear();  // They advise on a marks file. The assessment tells what was lost.
  return with_parts(std::move(recording), std::move(tracked), pictures.info());
}

}  // namespace

Recording load_parts(const std::filesystem::path& path, const TrackerOptions& options,
                     const Overrules& overrules, std::optional<Point> subject,
                     const Progress& progress) {
  return options.marks.empty() ? from_network(path, options, overrules, subject, progress)
                               : from_marks_file(path, options, overrules, progress);
}

}  // namespace kinfant
