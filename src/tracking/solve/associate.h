#pragma once

#include <span>
#include <vector>

#include "tracking/observations.h"

namespace kinfant::tracking {

/// A place where a joint may be in one frame.
struct Candidate {
  int frame = 0;
  Point position;
  double variance = 0;    // Along each axis, if it is the joint.
  double score = 0;       // How clearly the network saw the joint there.
  double log_weight = 0;  // How much likelier a path is for passing through it.
  bool fixed = false;     // Whether a person put it there.
};

struct Association {
  double probability = 0;  // That the joint's path passes through the candidate,
  double jump = 0;         // and that it gets there by a jump which the flow does not explain.
};

/// The log of how well a gap between two places of one joint fits this variance: about 0 for no gap
/// and little doubt, and with a long tail.
[[nodiscard]] double log_agreement(double gap_px, double variance, double trunk_px);

/// Weighs every path through the candidates, which are in the order of their frames, by the
/// forward-backward algorithm. A path takes at most one in each frame and may pass over any.
/// Summing over paths, where Viterbi would pick one, lets the result change smoothly with the
/// input.
[[nodiscard]] std::vector<Association> associate(std::span<const Candidate> candidates,
                                                 const Observations& observations);

}  // namespace kinfant::tracking
