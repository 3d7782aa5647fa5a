#include "tracking/correct/doubt.h"

#include <algorithm>
#include <numeric>

#include "numeric/runs.h"
#include "tracking/network/calibration.h"

namespace kinfant::tracking {
namespace {

constexpr double kSupportTrunks = 0.15;
constexpr double kKeyframeReachS = 0.25;  // Keyframes within this time speak for a frame.
constexpr double kVouchedS = 0.15;        // And so does a person's point.

struct Support {
  double time_s;
  double score;
};

/// In each keyframe that has the joint, the network's score for it at its place on the track.
std::vector<Support> support_of(Joint joint, const PoseTrack& track,
                                const Observations& observations) {
  std::vector<Support> support;
  for (const Observation& seen : observations.frames) {
    const auto row = std::ranges::lower_bound(track.times_s(), seen.time_s - 1e-6);
    if (!seen.keyframe || row == track.times_s().end()) {
      continue;
    }
    const Point place = track.position(static_cast<int>(row - track.times_s().begin()), joint);
    double score = 0;
    for (const Peak& peak : seen.peaks) {
      if (peak.joint == joint &&
          distance(peak.position.point(), place) < kSupportTrunks * seen.trunk_px) {
        score = std::max<double>(score, peak.score);
      }
    }
    if (place.present()) {
      support.push_back({seen.time_s, score});
    }
  }
  return support;
}

/// NaN if no keyframe is near.
double support_at(std::span<const Support> support, double time_s) {
  double sum = 0;
  double weights = 0;
  for (auto one = std::ranges::upper_bound(support, time_s - kKeyframeReachS, {}, &Support::time_s);
       one != support.end() && one->time_s < time_s + kKeyframeReachS; ++one) {
    const double weight = 1 - std::abs(one->time_s - time_s) / kKeyframeReachS;
    sum += weight * one->score;
    weights += weight;
  }
  return sum / weights;
}

void vouch(Doubts& doubts, const PoseTrack& track, const TrackCorrection& correction) {
  const bool swap = correction.kind == TrackCorrection::Kind::kSwap;
  const int reach = swap ? 0 : static_cast<int>(std::fmax(kVouchedS / track.median_step_s(), 0));
  const int end = std::min(correction.last() + reach + 1, track.frame_count());
  for (const Joint joint :
       {correction.joint, swap ? opposite(correction.joint) : correction.joint}) {
    for (int frame = std::max(correction.frame - reach, 0); frame < end; ++frame) {
      doubts[joint][frame] *= 0;  // What is missing stays so.
    }
  }
}

}  // namespace

Doubts doubts_of(const PoseTrack& track, std::span<const Observations> observed,
                 std::span<const TrackCorrection> corrections) {
  Doubts doubts;
  doubts.fill(std::vector<double>(track.frame_count(), kMissing));
  for (int index = 0; index < kJointCount; ++index) {
    const auto joint = static_cast<Joint>(index);
    if (!track.skeleton().has(joint)) {
      continue;
    }
    std::vector<Support> support;
    for (const Observations& observations : observed) {
      std::ranges::copy(support_of(joint, track, observations), std::back_inserter(support));
    }
    std::ranges::sort(support, {}, &Support::time_s);
    for (int frame = 0; frame < track.frame_count(); ++frame) {
      if (const Keypoint& keypoint = track.at(frame, joint); keypoint.present()) {
        const double unseen = 1 - support_at(support, track.time_s(frame)) / kTypicalJointScore;
        doubts[joint][frame] = std::fmax(0, std::fmax(unseen, 1 - keypoint.confidence));
      }
    }
  }
  for (const TrackCorrection& correction : corrections) {
    if (correction.kind != TrackCorrection::Kind::kHide) {
      vouch(doubts, track, correction);
    }
  }
  return doubts;
}

std::vector<DoubtfulMoment> doubtful_moments(const PoseTrack& track, const Doubts& doubts,
                                             std::span<const TrackCorrection> corrections) {
  constexpr std::size_t kMostMoments = 30;
  constexpr double kApartS = 1;
  constexpr double kLeastDoubt = 0.1;
  const auto in_view = [&](int frame) {
    return std::ranges::any_of(kLimbJoints, [&](Joint j) { return doubts[j][frame] >= 0; });
  };
  std::vector<DoubtfulMoment> all;
  for (const Joint joint : kLimbJoints) {
    const std::vector<double>& own = doubts[joint];
    const auto lost = [&](int frame) {
      return track.skeleton().has(joint) && std::isnan(own[frame]) && in_view(frame);
    };
    for (const numeric::Run gap : numeric::runs_where(track.frame_count(), lost)) {
      const int middle = std::midpoint(gap.begin, gap.end - 1);
      const auto hides = [&](const TrackCorrection& correction) {
        return correction.kind == TrackCorrection::Kind::kHide && correction.joint == joint &&
               correction.frame < gap.end && correction.last() >= gap.begin;
      };
      if (std::ranges::none_of(corrections, hides)) {
        const double gap_s = track.time_s(gap.end - 1) - track.time_s(gap.begin);
        all.push_back({middle, joint, std::min(kUncertain + gap_s, 1.0)});
      }
    }
    for (int frame = 0; frame < track.frame_count(); ++frame) {
      if (own[frame] >= kLeastDoubt) {
        all.push_back({frame, joint, own[frame]});
      }
    }
  }
  std::ranges::stable_sort(all, std::greater(), &DoubtfulMoment::doubt);
  std::vector<DoubtfulMoment> chosen;
  for (const DoubtfulMoment& moment : all) {
    const auto near = [&](const DoubtfulMoment& other) {
      return std::abs(track.time_s(other.frame) - track.time_s(moment.frame)) < kApartS;
    };
    if (chosen.size() < kMostMoments && std::ranges::none_of(chosen, near)) {
      chosen.push_back(moment);
    }
  }
  return chosen;
}

}  // namespace kinfant::tracking
