#include "tracking/solve/flow_field.h"

#include <algorithm>

#include "numeric/square.h"

namespace kinfant::tracking {
namespace {

// Lengths are in trunks.
constexpr double kReach = 0.07;        // A sample this far away counts an eighth.
constexpr double kGoodMatch = 0.01;    // One with this error counts a half.
constexpr double kOutOfReach = 0.3;    // With the nearest this far away, the flow says nothing.
constexpr double kUnknownStep = 0.05;  // Its error then.
constexpr double kMaxUnknown = 10;     // In such variances.

// The error that a step adds, if it is of the usual length.
constexpr double kUsualStepS = 1.0 / 30;
constexpr double kRestingDrift = 0.001;  // After one second.
constexpr double kSlip = 0.25;           // Of its own shift, since a limb turns and bends.
constexpr double kScatterShare = 0.5;    // Of the variance among the samples.
// A patch that changes and does not move has only been encoded anew, and its mismatch is no error.
constexpr double kLeastShift = 0.003;

double nearness(double squared_trunks) {
  const double root = 1 / (1 + squared_trunks / numeric::square(kReach));
  return root * root * root;
}

}  // namespace

Step step_at(const Observation& observation, double elapsed_s, Point halfway) {
  const double trunk_px2 = numeric::square(observation.trunk_px);
  const Point body = observation.body_shift.point();
  double near = 1e-12;
  double weight = 1e-12;
  Point own{0, 0};
  double own_squares = 0;
  double matching = 0;
  for (const FlowSample& sample : observation.flow) {
    const Point offset = sample.position.point() - halfway;
    const double closeness = nearness(dot(offset, offset) / trunk_px2);
    const double share =
        closeness / (1 + sample.variance / (numeric::square(kGoodMatch) * trunk_px2));
    const Point shift = sample.shift.point() - body;
    near += closeness;
    weight += share;
    own = own + share * shift;
    own_squares += share * dot(shift, shift);
    matching += share * sample.variance;
  }
  own = own / weight;
  const double mean_square = own_squares / weight;
  const double stirred = mean_square / (mean_square + numeric::square(kLeastShift) * trunk_px2);
  const double scatter = std::max(mean_square - dot(own, own), 0.0);
  const double unknown =
      std::min(numeric::square(nearness(numeric::square(kOutOfReach)) / near), kMaxUnknown);
  const double steps = elapsed_s / kUsualStepS;
  return {.shift = body + own / (1 + unknown),
          .variance = stirred * matching / weight +
                      (kScatterShare * scatter + numeric::square(kSlip) * dot(own, own)) / steps +
                      trunk_px2 * (numeric::square(kRestingDrift) * elapsed_s +
                                   unknown * numeric::square(kUnknownStep) * steps)};
}

Carried carry(const Observations& observations, Carried point, int from, int to) {
  const Observation& later = observations.frames[std::max(from, to)];
  const double elapsed_s = later.time_s - observations.frames[std::min(from, to)].time_s;
  const double direction = to - from;
  Step step = step_at(later, elapsed_s, point.position);
  if (norm(step.shift) > kReach / 4 * later.trunk_px) {
    step = step_at(later, elapsed_s, point.position + direction / 2 * step.shift);
  }
  return {point.position + direction * step.shift, point.variance + step.variance};
}

}  // namespace kinfant::tracking
