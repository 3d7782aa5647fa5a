#include "tracking/adapt/survey.h"

#include <algorithm>

#include "subject/choose_infant.h"
#include "tracking/solve/visibility.h"

namespace kinfant::tracking {
namespace {

constexpr double kMaxUnsureShare = 0.05;

/// How many more joints the network was unsure of than it may be.
double excess_doubt(const Tracklet& body, double sure_score) {
  double excess = 0;
  for (const Observation& seen : body.observations.frames) {
    const Sureness sureness = sureness_in_look(
        best_pose(seen.peaks), body.observations.picture_size, seen.trunk_px, sure_score);
    excess += sureness.unsure - kMaxUnsureShare * sureness.count;
  }
  return excess;
}

}  // namespace

Survey survey_of(std::span<const Tracklet> bodies, std::optional<Point> subject,
                 double sure_score) {
  Survey survey;
  // Where it is sure of everyone, nobody need be solved.
  if (std::ranges::none_of(
          bodies, [=](const Tracklet& body) { return excess_doubt(body, sure_score) > 0; })) {
    for (const Tracklet& tracklet : bodies) {
      survey.infant_s += tracklet.body.adult() ? 0 : tracklet.body.stretch().duration_s();
    }
    return survey;
  }
  const SolvedBodies solved = solve_bodies(bodies, {});
  double excess = 0;
  for (const int i : subject::choose_infant(solved.summaries, {subject}).bodies) {
    const Tracklet& infant = bodies[i];
    excess += excess_doubt(infant, sure_score);
    survey.infant_s += solved.summaries[i].moves() ? infant.body.stretch().duration_s() : 0;
    survey.infant.push_back(infant);
  }
  if (excess <= 0 || survey.infant_s == 0) {
    survey.infant.clear();
  }
  return survey;
}

}  // namespace kinfant::tracking
