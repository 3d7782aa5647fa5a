#include "tracking/solve/visibility.h"

#include <algorithm>

#include "numeric/square.h"

namespace kinfant::tracking {
namespace {

// Lengths are in trunks.
constexpr double kNeeded = 0.3;
constexpr double kNeededAtEdge = 0.55;
constexpr double kOnEdge = 0.06;
constexpr double kNearEdge = 0.1;
constexpr double kClearOfEdge = 0.3;
constexpr double kBlurLoss = 0.15;
constexpr double kBlurSpeed = 0.8;
constexpr double kNeededOnTwin = 0.4;
constexpr double kOnTwin = 0.12;

// The log-odds that a second gives for a margin m are a m + b m^3: a score just under the one
// needed is what a hard pose gets, and says little; one near 0 says much.
constexpr double kLinearEvidence = 30;
constexpr double kCubicEvidence = 1200;
constexpr double kClearMargin = 0.05;
constexpr double kShortestS = 0.01;
constexpr double kLogSwitch = -4;

/// 1 up to `from`, 0 from `to` on, and for NaN.
double fading(double value, double from, double to) {
  return std::isnan(value) ? 0 : std::clamp((to - value) / (to - from), 0.0, 1.0);
}

/// The log-odds after a moment in which the state may have changed.
double after_switch(double log_odds) {
  const double chance = std::exp(kLogSwitch);
  const double odds = std::exp(std::clamp(log_odds, -50.0, 50.0));
  return std::log((odds + chance) / (1 + chance * odds));
}

}  // namespace

Surroundings surroundings_of(Joint joint, const Pose& pose, Point picture_size, double trunk_px) {
  const auto depth = [&](Joint of) {
    const Point point = pose[of].position() + Point{0.5, 0.5};
    return std::min({point.x, point.y, picture_size.x - point.x, picture_size.y - point.y}) /
           trunk_px;
  };
  Surroundings around{.depth = depth(joint)};
  for (const Limb& limb : kLimbs) {
    if (joint == limb.distal && pose[limb.middle].present()) {
      around.folded =
          (1 - pose[limb.middle].confidence) * fading(depth(limb.middle), kNearEdge, kClearOfEdge);
    }
  }
  if (const Keypoint& twin = pose[opposite(joint)]; on_limb(joint) && twin.present()) {
    const double apart = distance(pose[joint].position(), twin.position()) / trunk_px;
    around.doubled = twin.confidence * fading(apart, kOnTwin / 2, 1.5 * kOnTwin);
  }
  return around;
}

double score_needed(const Surroundings& around) {
  const double at_edge = std::max(fading(around.depth, kNearEdge, kClearOfEdge), around.folded);
  const double at_rest = std::max(std::lerp(kNeeded, kNeededAtEdge, at_edge),
                                  std::lerp(kNeeded, kNeededOnTwin, around.doubled));
  const double blur = kBlurLoss * (1 - fading(around.flow_speed, 0, kBlurSpeed));
  return at_rest - blur + fading(around.depth, kOnEdge / 2, 1.5 * kOnEdge);
}

double score_needed_in_look(Joint joint, Pose pose, Point picture_size, double trunk_px) {
  for (Keypoint& keypoint : pose) {
    keypoint.confidence = 1 - fading(keypoint.confidence, kNeeded, kNeededAtEdge);
  }
  return score_needed(surroundings_of(joint, pose, picture_size, trunk_px));
}

Sureness sureness_in_look(const Pose& pose, Point picture_size, double trunk_px,
                          double sure_score) {
  Sureness sureness;
  for (const Joint joint : kLimbJoints) {
    if (on_limb(joint) && pose[joint].present() &&
        score_needed_in_look(joint, pose, picture_size, trunk_px) < kSureJointScore) {
      ++sureness.count;
      sureness.unsure += pose[joint].confidence < sure_score ? 1 : 0;
    }
  }
  return sureness;
}

std::vector<double> visibility(std::span<const double> margins, const Observations& observations) {
  const std::deque<Observation>& frames = observations.frames;
  std::vector<int> keyframes;
  for (int frame = 0; frame < std::ssize(frames); ++frame) {
    if (frames[frame].keyframe) {
      keyframes.push_back(frame);
    }
  }
  const int count = static_cast<int>(keyframes.size());
  const auto time_s = [&](int i) { return frames[keyframes[std::clamp(i, 0, count - 1)]].time_s; };
  // A keyframe speaks for the time around it, since close ones err alike.
  const auto evidence = [&](int i) {
    const double margin = margins[keyframes[i]];
    return margin * (kLinearEvidence + kCubicEvidence * numeric::square(margin)) *
           std::max((time_s(i + 1) - time_s(i - 1)) / 2, kShortestS);
  };
  std::vector<double> log_odds(count);
  for (int i = 0; i < count; ++i) {
    log_odds[i] = evidence(i) + (i > 0 ? after_switch(log_odds[i - 1]) : 0);
  }
  double from_later = 0;
  for (int i = count - 1; i >= 0; --i) {
    log_odds[i] += from_later;
    from_later = after_switch(from_later + evidence(i));
  }

  // A gap is bridged or it is not: none is shortened from its ends.
  for (const int direction : {1, -1}) {
    for (int i = direction > 0 ? 1 : count - 2; i >= 0 && i < count; i += direction) {
      if (log_odds[i - direction] < 0 && margins[keyframes[i]] < kClearMargin) {
        log_odds[i] = std::min(log_odds[i], log_odds[i - direction]);
      }
    }
  }

  // Between two keyframes, the joint is in view if it is at both.
  std::vector<double> chances(frames.size(), 0);
  for (int i = 0; i < count; ++i) {
    chances[keyframes[i]] = 1 / (1 + std::exp(-log_odds[i]));
    if (i > 0) {
      std::fill(&chances[keyframes[i - 1] + 1], &chances[keyframes[i]],
                std::min(chances[keyframes[i - 1]], chances[keyframes[i]]));
    }
  }
  return chances;
}

}  // namespace kinfant::tracking
