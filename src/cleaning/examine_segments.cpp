#include "cleaning/examine_segments.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cleaning/screening.h"
#include "cleaning/segments_frame.h"
#include "cleaning/wording.h"
#include "core/body_segments.h"
#include "core/error.h"
#include "numeric/path_statistics.h"

namespace kinfant::cleaning {
namespace {

constexpr int kMinLimbs = 2;
constexpr double kMaxReachTrunks = 2;

// The flow drifts less than this on a still picture: a limb's standard deviation in trunk lengths.
constexpr double kMinMovement = 0.01;

PoseTrack without_stray_limbs(PoseTrack track) {
  const std::vector<std::optional<BodyFit>> fits = fit_segment_frames(track);
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    for (int segment = kFirstLimbSegment; fits[frame] && segment < kSegmentCount; ++segment) {
      const Point reach =
          track.at(frame, segment).position() - track.at(frame, kTrunkSegment).position();
      if (norm(fits[frame]->to_body.apply_linear(reach)) > kMaxReachTrunks) {
        track.at(frame, segment) = {};
      }
    }
  }
  return track;
}

std::vector<Fault> faults_of(const PoseTrack& track) {
  std::vector<Fault> faults;
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    const std::span<const Keypoint> segments = track.pose(frame);
    const bool sound =
        distance(segments[kHeadSegment].position(), segments[kTrunkSegment].position()) > 0 &&
        std::ranges::count_if(segments.subspan(kFirstLimbSegment), &Keypoint::present) >= kMinLimbs;
    faults.push_back(sound ? Fault::kNone : Fault::kSegmentsLost);
  }
  return faults;
}

// Parts are not followed where an earlier finding has left the time out, which needs no second one.
std::vector<Fault> unexplained(std::vector<Fault> faults, std::span<const double> times_s,
                               std::span<const Incident> left_out) {
  for (const Incident& incident : left_out) {
    const numeric::Run frames = frames_of(incident.stretch, times_s);
    std::fill_n(faults.begin() + frames.begin, frames.size(), Fault::kNone);
  }
  return faults;
}

bool any_limb_moves(const PoseTrack& track) {
  const std::vector<std::optional<BodyFit>> fits = fit_segment_frames(track);
  for (int segment = kFirstLimbSegment; segment < kSegmentCount; ++segment) {
    if (numeric::spread_of(body_path(track, segment, fits)) >= kMinMovement) {
      return true;
    }
  }
  return false;
}

std::vector<Finding> lost_limbs(const PoseTrack& trusted, double step_s) {
  constexpr double kWorthTellingS = 1;
  std::vector<Finding> findings;
  for (int segment = kFirstLimbSegment; segment < kSegmentCount; ++segment) {
    double lost_s = 0;
    for (int frame = 0; frame < trusted.frame_count(); ++frame) {
      const bool lost =
          trusted.at(frame, kTrunkSegment).present() && !trusted.at(frame, segment).present();
      lost_s += lost ? step_s : 0;
    }
    if (lost_s >= kWorthTellingS) {
      findings.push_back(
          {"limb_lost", format_message("The {} was not followed for {:.1f} s of the "
                                       "usable time, and only it was left out. More "
                                       "marks, given with `seed_points`, can bring it back.",
                                       segment_in_words(segment), lost_s)});
    }
  }
  return findings;
}

}  // namespace

Assessment examine_segments(PoseTrack seen, UsableTimeOptions timing) {
  seen = without_stray_limbs(std::move(seen));
  const std::vector<double> times_s = seen.times_s();
  const std::vector<Fault> faults = faults_of(seen);
  std::vector<Stretch> usable = find_usable(times_s, faults, timing);
  if (!any_limb_moves(only_during(seen, usable))) {
    for (const Stretch stretch : std::exchange(usable, {})) {
      timing.left_out.push_back({Fault::kMotionless, stretch});
    }
  }
  Assessment result{.trusted = only_during(std::move(seen), usable), .usable = usable};
  result.findings = describe(
      explain_unusable(times_s, unexplained(faults, times_s, timing.left_out), usable, timing),
      whole_stretch(times_s, timing.step_s));
  std::ranges::move(lost_limbs(result.trusted, timing.step_s), std::back_inserter(result.findings));
  return result;
}

}  // namespace kinfant::cleaning
