#pragma once

#include <span>
#include <vector>

#include "tracking/observations.h"
#include "tracking/pose.h"

namespace kinfant::tracking {

/// Under this `body_score`, a network finds the body as a whole hard to recognise.
inline constexpr double kEasyBodyScore = 0.6;

/// What bears on whether a joint's score is to be believed. Lengths are in trunks.
struct Surroundings {
  double depth = kMissing;  // Inside the picture's nearest edge.
  double folded = 0;  // From 0 to 1: whether the joint before it on its limb is lost at the edge.
  double doubled =
      0;  // From 0 to 1: whether the same joint of the other limb is seen in its place.
  double flow_speed = 0;  // Of the picture at its place, per second.
};

/// From one look alone, in which a joint counts as seen if its score is a sure one.
[[nodiscard]] double score_needed_in_look(Joint joint, Pose pose, Point picture_size,
                                          double trunk_px);

/// Of elbows, wrists, knees and ankles. Those at the picture's edge do not count, since nothing
/// brings a limb into view.
struct Sureness {
  int count = 0;
  int unsure = 0;
};

[[nodiscard]] Sureness sureness_in_look(const Pose& pose, Point picture_size, double trunk_px,
                                        double sure_score = kSureJointScore);

/// `pose` has the other joints, each with the probability that it is seen.
[[nodiscard]] Surroundings surroundings_of(Joint joint, const Pose& pose, Point picture_size,
                                           double trunk_px);

/// The score at which a joint is as likely seen as hidden.
///
/// A network never says that a joint is not there. One beyond the picture it folds up against the
/// edge, and one that is covered it lays on the other side's, both with middling scores. So in
/// those places a joint needs more. It needs less where the picture moves: that lowers a limb's
/// score by blurring it, and a cover mostly lies still.
[[nodiscard]] double score_needed(const Surroundings& around);

/// For each frame, how likely it is that the joint is in view, by a hidden Markov model of two
/// states. `margins` has for each keyframe by how much the joint's score beat the one needed. A
/// blur of a few frames is bridged, and a few frames' illusion is not believed.
[[nodiscard]] std::vector<double> visibility(std::span<const double> margins,
                                             const Observations& observations);

}  // namespace kinfant::tracking
