#include "analysis/overlay.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "analysis/lost_time.h"
#include "cleaning/stretches.h"
#include "drawing/overlay_video.h"
#include "formats/read_pose_file.h"
#include "formats/recording_facts.h"
#include "report/wording.h"
#include "tracking/correct/doubt.h"

namespace kinfant::analysis {
namespace {

/// The findings of that moment or, if it has none, `otherwise`.
std::string why_left_out(const std::vector<Finding>& findings, double time_s,
                         const std::string& otherwise) {
  constexpr double kRoundingS = 1e-6;
  std::set<std::string> labels;
  for (const Finding& finding : findings) {
    if (finding.stretch && finding.stretch->contains(time_s + kRoundingS)) {
      labels.insert(report::finding_label(finding.code));
    }
  }
  return labels.empty() ? otherwise : fmt::to_string(fmt::join(labels, "; "));
}

}  // namespace

void write_overlay(const Recording& recording, const loading::TrackedRecording& tracked,
                   const AnalyzeRequest& request, const std::filesystem::path& path,
                   const Progress& progress) {
  const PoseTrack& track = recording.raw;
  const Assessment assessment = assess(recording, analysis_options(request));
  const std::vector<bool> used = cleaning::within(assessment.usable, track.times_s());
  const tracking::Doubts doubts = tracking::doubts_of(
      track, tracked.observed,
      loading::corrector_for(tracked).in_force(request.options.overrides.corrections));
  const auto uncertain = [&](int frame, int point) {
    const std::string& name = track.skeleton().names()[point];
    const std::optional<Joint> joint = joint_named(name);
    const std::optional<int> checked = assessment.trusted.skeleton().find(name);
    return (joint && doubts[*joint][frame] >= tracking::kUncertain) ||
           (used[frame] && checked && !assessment.trusted.at(frame, *checked).present());
  };
  const std::vector<Finding> causes = by_time_lost(
      {assessment.findings, assessment.usable, track.duration_s(), request.options.min_usable_s});
  const std::string otherwise = assessment.usable.empty() && !causes.empty()
                                    ? report::finding_label(causes.front().code)
                                    : "Too short a stretch";
  const auto left_out = [&](int frame) {
    return used[frame] ? std::string()
                       : why_left_out(assessment.findings, track.time_s(frame), otherwise);
  };
  drawing::write_overlay(formats::is_pose_input(request.input) ? "" : request.input,
                         {track, formats::is_mirrored(recording), uncertain, left_out}, path,
                         request.options.tracker.threads, progress);
}

}  // namespace kinfant::analysis
