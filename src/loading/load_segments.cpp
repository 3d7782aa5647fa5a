#include "loading/load_segments.h"

#include <algorithm>

#include "cleaning/assess.h"
#include "core/tracker_name.h"
#include "formats/seed_points_file.h"
#include "loading/video_pictures.h"
#include "system/sha256.h"
#include "tracking/segments/track_segments.h"

namespace kinfant::loading {
namespace {

tracking::SegmentTrackOptions track_options(const TrackerOptions& options,
                                            const Overrides& overrides) {
  return {.end_s = overrides.kept().end_s, .threads = options.threads};
}

tracking::TrackResult follow_segments(VideoPictures& pictures, std::span<const SeedPoints> seeds,
                                      const tracking::SegmentTrackOptions& options,
                                      const Progress& progress) {
  return pictures.on_frames(tracking::track_segments(pictures.source(), pictures.info().duration_s,
                                                     seeds, options, progress),
                            options.end_s);
}

Recording with_segments(Recording recording, tracking::TrackResult tracked,
                        const video::VideoInfo& video) {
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

Recording from_seed_file(const std::filesystem::path& path, const TrackerOptions& options,
                         const Overrides& overrides, const Progress& progress) {
  VideoPictures pictures(path, options.threads);
  const video::VideoInfo& video = pictures.info();
  const Point size{static_cast<double>(video.size.width), static_cast<double>(video.size.height)};
  tracking::TrackResult tracked =
      follow_segments(pictures, formats::read_seed_points(options.seed_points, size),
                      track_options(options, overrides), progress);
  Recording recording{.raw = PoseTrack(segments_skeleton(), {}),
                      .findings = pictures.findings(overrides.kept().end_s),
                      .width_px = size.x,
                      .input_sha256 = system::sha256_of_file(path),
                      .settings = video_settings(video)};
  recording.settings.push_back({"marks_sha256", system::sha256_of_file(options.seed_points)});
  return with_segments(std::move(recording), std::move(tracked), video);
}

/// Why the network's poses were left out for a time, or altogether. What it says of single joints
/// does not hold for the segments.
std::vector<Finding> reasons_for_no_seeds(Assessment assessment) {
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

// The video is read twice. The first time is the usual tracking and assessment, so that seed points
// are placed on the infant and nobody else, and only while it lies on its back.
Recording from_network(const std::filesystem::path& path, const TrackerOptions& options,
                       const Overrides& overrides, const Progress& progress) {
  Recording recording = load_video(path, options, overrides, progress).recording;
  std::vector<Finding> known = recording.findings;
  if (overrides.start_s) {
    known.push_back({.stretch = Stretch{0, *overrides.start_s}});
  }
  constexpr double kShortestUsefulS = 2;
  Assessment assessment = cleaning::assess_track(
      recording.raw, {.min_usable_s = kShortestUsefulS, .earlier_findings = known});
  const std::vector<SeedPoints> seeds =
      tracking::seeds_from_poses(assessment.trusted, assessment.usable);
  for (Finding& finding : reasons_for_no_seeds(std::move(assessment))) {
    // The length is judged again, against the user's own minimum.
    if (finding.code != "too_short" &&
        std::ranges::count(known, finding.code, &Finding::code) == 0) {
      recording.findings.push_back(std::move(finding));
    }
  }
  recording.settings.push_back({"marks", "network"});

  VideoPictures pictures(path, options.threads);
  tracking::SegmentTrackOptions track = track_options(options, overrides);
  track.unchecked_s = 0;
  tracking::TrackResult tracked = follow_segments(pictures, seeds, track, progress);
  // They advise on a seed point file. The assessment tells what was lost.
  tracked.findings.clear();
  return with_segments(std::move(recording), std::move(tracked), pictures.info());
}

}  // namespace

Recording load_segments(const std::filesystem::path& path, const TrackerOptions& options,
                        const Overrides& overrides, const Progress& progress) {
  return options.seed_points.empty() ? from_network(path, options, overrides, progress)
                                     : from_seed_file(path, options, overrides, progress);
}

}  // namespace kinfant::loading
