#include "cleaning/examine_parts.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cleaning/parts_frame.h"
#include "cleaning/screening.h"
#include "cleaning/wording.h"
#include "core/body_parts.h"
#include "numeric/path_statistics.h"

namespace kinfant {
namespace {

constexpr int kMinLimbs = 2;
constexpr double kMaxReachTrunks = 2;

// The flow drifts less than this on a still picture: a limb's standard deviation in trunk lengths.
constexpr double kMinMovement = 0.01;

PoseTrack without_stray_limbs(PoseTrack track) {
  const std::vector<std::optional<BodyFit>> fits = fit_parts_frames(track);
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    for (int part = kFirstLimbPart; fits[frame] && part < kPartCount; ++part) {
      const Point reach = track.at(frame, part).position() - track.at(frame, kTrunkPart).position();
      if (norm(fits[frame]->to_body.apply_linear(reach)) > kMaxReachTrunks) {
        track.at(frame, part) = {};
      }
    }
  }
  return track;
}

std::vector<Fault> faults_of(const PoseTrack& track) {
  std::vector<Fault> faults;
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    const std::span<const Keypoint> parts = track.pose(frame);
    const bool sound =
        distance(parts[kHeadPart].position(), parts[kTrunkPart].position()) > 0 &&
        std::ranges::count_if(parts.subspan(kFirstLimbPart), &Keypoint::present) >= kMinLimbs;
    faults.push_back(sound ? Fault::kNone : Fault::kPartsLost);
  }
  return faults;
}

// Parts are not followed where an earlier finding has left the time out, which needs no second one.
std::vector<Fault> unexplained(std::vector<Fault> faults, std::span<const double> times_s,
                               std::span<const Incident> left_out) {
  for (const Incident& incident : left_out) {
    const Run frames = frames_of(incident.stretch, times_s);
    std::fill_n(faults.begin() + frames.begin, frames.size(), Fault::kNone);
  }
  return faults;
}

bool any_limb_moves(const PoseTrack& track) {
  const std::vector<std::optional<BodyFit>> fits = fit_parts_frames(track);
  for (int part = kFirstLimbPart; part < kPartCount; ++part) {
    if (spread_of(body_path(track, part, fits)) >= kMinMovement) {
      return true;
    }
  }
  return false;
}

std::vector<Finding> lost_limbs(const PoseTrack& trusted, double step_s) {
  constexpr double kWorthTellingS = 1;
  std::vector<Finding> findings;
  for (int part = kFirstLimbPart; part < kPartCount; ++part) {
    double lost_s = 0;
    for (int frame = 0; frame < trusted.frame_count(); ++frame) {
      const bool lost =
          trusted.at(frame, kTrunkPart).present() && !trusted.at(frame, part).present();
      lost_s += lost ? step_s : 0;
    }
    if (lost_s >= kWorthTellingS) {
      findings.push_back({"limb_lost", fmt::format("The {} was not followed for {:.1f} s of the "
                                                   "usable time, and only it was left out. More "
                                                   "marks, given with --marks, can bring it back.",
                                                   part_in_words(part), lost_s)});
    }
  }
  return findings;
}

}  // namespace

Assessment examine_parts(PoseTrack seen, UsableTimeOptions timing) {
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

}  // namespace kinfant
