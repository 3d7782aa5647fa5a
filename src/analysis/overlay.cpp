#include "analysis/overlay.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "cleaning/stretches.h"
#include "drawing/overlay_video.h"
#include "formats/read_pose_file.h"
#include "formats/recording_facts.h"
#include "report/wording.h"
#include "tracking/correct/doubt.h"

namespace kinfant::analysis {
namespace {

/// The findings of that moment or, if it has none, those of the whole recording.
std::string why_left_out(const std::vector<Finding>& findings, double time_s) {
  constexpr double kRoundingS = 1e-6;
  std::set<std::string> then;
  std::set<std::string> throughout;
  for (const Finding& finding : findings) {
    if (!finding.stretch) {
      throughout.insert(report::finding_label(finding.code));
    } else if (finding.stretch->contains(time_s + kRoundingS)) {
      then.insert(report::finding_label(finding.code));
    }
  }
  const std::set<std::string>& labels = then.empty() ? throughout : then;
  return labels.empty() ? "Too short a stretch" : fmt::to_string(fmt::join(labels, "; "));
}

}  // namespace

void write_overlay(const Recording& recording, std::span<const tracking::Observations> observed,
                   const AnalyzeRequest& request, const std::filesystem::path& path,
                   const Progress& progress) {
  const PoseTrack& track = recording.raw;
  const Assessment assessment = assess(recording, analysis_options(request));
  const std::vector<bool> used = cleaning::within(assessment.usable, track.times_s());
  const tracking::Doubts doubts =
      tracking::doubts_of(track, observed, request.options.overrides.corrections);
  const auto uncertain = [&](int frame, int point) {
    const std::string& name = track.skeleton().names()[point];
    const std::optional<Joint> joint = joint_named(name);
    const std::optional<int> checked = assessment.trusted.skeleton().find(name);
    return (joint && doubts[*joint][frame] >= tracking::kUncertain) ||
           (used[frame] && checked && !assessment.trusted.at(frame, *checked).present());
  };
  const auto left_out = [&](int frame) {
    return used[frame] ? std::string() : why_left_out(assessment.findings, track.time_s(frame));
  };
  drawing::write_overlay(formats::is_pose_input(request.input) ? "" : request.input,
                         {track, formats::is_mirrored(recording), uncertain, left_out}, path,
                         request.options.tracker.threads, progress);
}

}  // namespace kinfant::analysis
