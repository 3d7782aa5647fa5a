#include "tracking/adapt/labelled_look.h"

#include <algorithm>

#include "numeric/square.h"
#include "numeric/statistics.h"
#include "tracking/adapt/stand_in_face.h"
#include "tracking/network/calibration.h"
#include "tracking/picture_geometry.h"

namespace kinfant::tracking {
namespace {

// A label needs more than a reported joint does. Doubtful ones differ between copies of one video,
// and the network would learn the difference.
constexpr double kSupportS = 0.2;
constexpr double kUnsupported = -0.03;  // A mean margin at which a label has no weight,
constexpr double kSupported = 0.12;     // and one at which it has all.
constexpr double kMaxError = 0.05;  // In trunks: a label as uncertain as this has half its weight.
// Still, the copy must not forget a joint that the stock network just finds: it would take a sock
// on a vest for one of the covers that it is shown.
constexpr double kReportedWeight = 0.45;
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
  const double support = (numeric::mean(margins) - kUnsupported) / (kSupported - kUnsupported);
  const double error = path[frame].error_px / frames[frame].trunk_px / kMaxError;
  const double weight = std::min(support, 1.0) / (1 + numeric::square(numeric::square(error)));
  return std::fmax(weight, path[frame].keypoint().present() ? kReportedWeight : 0);
}

/// Nothing if too few of its limbs have a sound label.
std::optional<LabelledLook> labelled(const KeptLook& look, const Observations& observations,
                                     const Solution& solution) {
  const int frame = frame_at(observations, look.time_s);
  LabelledLook one{.time_s = look.time_s,
                   .view = look.view,
                   .rgb = look.rgb,
                   .trunk_px = observations.frames[frame].trunk_px / scale_of(look.view)};
  for (int index = 0; index < kJointCount; ++index) {
    const auto joint = static_cast<Joint>(index);
    one.joints[is_mirrored(look.view) ? opposite(joint) : joint] = {
        .position = to_view(look.view, solution[joint][frame].position),
        .weight = weight_at(solution[joint], observations, frame),
        .error_px = solution[joint][frame].error_px / scale_of(look.view)};
  }
  double weight = 0;
  for (const Joint joint : kLimbJoints) {
    weight += one.joints[joint].weight > kReportedWeight ? one.joints[joint].weight : 0;
  }
  return weight >= kMinLabels ? std::optional(one) : std::nullopt;
}

double difficulty_at(const Solution& solution, int frame) {
  double sum = 0;
  for (const Joint joint : kLimbJoints) {
    sum += std::max(0.0, 1 - solution[joint][frame].score / kTypicalJointScore);
  }
  return sum / kLimbJoints.size();
}

}  // namespace

std::vector<LabelledLook> label_looks(std::span<const Tracklet> infant, const PoseNetwork& network,
                                      int threads) {
  std::vector<LabelledLook> all;
  for (const Tracklet& part : infant) {
    const Solution plain = solve(part.observations);
    const std::optional<Observations> with_face = seen_with_face(network, part, plain, threads);
    const Solution best = with_face ? solve(*with_face) : plain;
    for (const KeptLook& look : part.looks) {
      if (auto one = labelled(look, with_face ? *with_face : part.observations, best)) {
        one->difficulty = difficulty_at(plain, frame_at(part.observations, look.time_s));
        all.push_back(std::move(*one));
      }
    }
  }
  return all;
}

}  // namespace kinfant::tracking
