#include "tracking/adapt/labelled_look.h"

#include <algorithm>

#include "numeric/square.h"
#include "numeric/statistics.h"
#include "tracking/network/calibration.h"
#include "tracking/picture_geometry.h"

namespace kinfant {
namespace {

// A label needs more than a reported joint does. Doubtful ones differ between copies of one video,
// and the network would learn the difference.
constexpr double kSupportS = 0.2;
constexpr double kUnsupported = -0.03;  // A mean margin at which a label has no weight,
constexpr double kSupported = 0.12;     // and one at which it has all.
constexpr double kMaxError = 0.05;  // In trunks: a label as uncertain as this has half its weight.
constexpr double kMinLabels = 3;

/// The weight of a joint's estimate as a label.
double weight_at(std::span<const JointEstimate> path, const Observations& observations, int frame) {
  const std::deque<Observation>& frames = observations.frames;
  const double time_s = frames[frame].time_s;
  std::vector<double> margins;
  for (auto seen = std::ranges::lower_bound(frames, time_s - kSupportS, {}, &Observation::time_s);
       seen != frames.end() && seen->time_s <= time_s + kSupportS; ++seen) {
    margins.push_back(seen->keyframe ? path[seen - frames.begin()].margin : kMissing);
  }
  const double support = (mean(margins) - kUnsupported) / (kSupported - kUnsupported);
  const double error = path[frame].error_px / frames[frame].trunk_px / kMaxError;
  const double weight = std::min(support, 1.0) / (1 + square(square(error)));
  return weight > 0 ? weight : 0;
}

}  // namespace

std::vector<LabelledLook> label_looks(std::span<const KeptLook> looks,
                                      const Observations& observations, const Solution& solution) {
  const std::deque<Observation>& frames = observations.frames;
  std::vector<LabelledLook> labelled;
  for (const KeptLook& look : looks) {
    const auto seen = std::ranges::lower_bound(frames, look.time_s, {}, &Observation::time_s);
    if (seen == frames.end()) {
      break;
    }
    const Point origin = to_picture(look.view, {0, 0});
    const Point right = to_picture(look.view, {1, 0}) - origin;
    const bool mirrored = cross(right, to_picture(look.view, {0, 1}) - origin) < 0;
    LabelledLook one{
        .time_s = look.time_s, .rgb = look.rgb, .trunk_px = seen->trunk_px / norm(right)};
    double weight = 0;
    for (int index = 0; index < kJointCount; ++index) {
      const auto joint = static_cast<Joint>(index);
      const JointEstimate& estimate = solution[joint][seen - frames.begin()];
      JointLabel& label = one.joints[mirrored ? opposite(joint) : joint];
      label.position = to_view(look.view, estimate.position);
      label.weight = weight_at(solution[joint], observations, seen - frames.begin());
      if (std::ranges::count(kLimbJoints, joint) > 0) {
        weight += label.weight;
        one.difficulty +=
            std::max(0.0, 1 - estimate.score / kTypicalJointScore) / kLimbJoints.size();
      }
    }
    if (weight >= kMinLabels) {
      labelled.push_back(std::move(one));
    }
  }
  return labelled;
}

}  // namespace kinfant
