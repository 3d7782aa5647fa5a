#include "cleaning/filled_gaps.h"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <vector>

#include "cleaning/body_track.h"
#include "numeric/runs.h"
#include "numeric/statistics.h"

namespace kinfant::cleaning {
namespace {

/// Whether the values under `most` fill half of its hundredths. Those of whole pixels do not, and
/// are often exactly zero by chance.
bool finely_graded(const std::vector<double>& values, double most) {
  std::bitset<100> filled;
  for (const double value : values) {
    if (value < most) {
      filled.set(static_cast<std::size_t>(value / most * 99));
    }
  }
  return filled.count() >= filled.size() / 2;
}

/// The runs of frames that lie on the line between their neighbours.
std::vector<numeric::Run> straight_runs(const PoseTrack& track, Joint joint) {
  constexpr double kStraightShare = 0.002;  // Of the upper quartile of the second differences.
  std::vector<double> bends(track.frame_count(), kMissing);
  int alternations = 0;  // Jitter bends a path to and fro, and movement one way.
  Point before;
  for (int frame = 1; frame + 1 < track.frame_count(); ++frame) {
    if (std::isnan(track.at(frame, joint).confidence)) {
      const Point step = track.position(frame + 1, joint) - track.position(frame, joint);
      const Point bend = step - (track.position(frame, joint) - track.position(frame - 1, joint));
      bends[frame] = std::sqrt(dot(bend, bend));
      alternations += dot(bend, before) < 0 ? 1 : 0;
      alternations -= dot(bend, before) > 0 ? 1 : 0;
      before = bend;
    }
  }
  const double usual = numeric::quantile(bends, 0.75);
  const bool telling = alternations > 0 && finely_graded(bends, usual);
  return numeric::runs_where(track.frame_count(), [&](int frame) {
    return telling && bends[frame] < kStraightShare * usual;
  });
}

}  // namespace

Unfilled without_filled_gaps(PoseTrack track) {
  constexpr int kLeastFrames = 5;  // Fewer may be repeats of one picture.
  JointSet joints;
  for (const Joint joint : kLimbJoints) {
    if (!track.skeleton().has(joint)) {
      continue;
    }
    for (const numeric::Run run : straight_runs(track, joint)) {
      if (run.size() >= kLeastFrames &&
          track.time_s(run.end) - track.time_s(run.begin) > kMaxBridgedS) {
        joints |= joint_set({joint});
        // A place that is held also fills the frame before the jump.
        for (int frame = run.begin; frame <= run.end; ++frame) {
          track.at(frame, joint) = {};
        }
      }
    }
  }
  return {std::move(track), joints};
}

}  // namespace kinfant::cleaning
