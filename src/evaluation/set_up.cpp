#include "evaluation/set_up.h"

#include <cmath>
#include <vector>

#include "cleaning/sightings.h"
#include "cleaning/trunk.h"
#include "core/body_segments.h"
#include "numeric/statistics.h"

namespace kinfant::evaluation {
namespace {

/// The mean of the shoulders' and the hips' widths, in trunk lengths.
constexpr double kTypicalWidth = 0.55;

template <typename Value>
double median_of(const std::vector<cleaning::Trunk>& trunks, const Value& value) {
  std::vector<double> values;
  values.reserve(trunks.size());
  for (const cleaning::Trunk& trunk : trunks) {
    values.push_back(value(trunk));
  }
  return numeric::median(values);
}

/// The widening and the shear.
Point strain_of(const cleaning::Trunk& trunk) {
  const Point across = midpoint(trunk.shoulders, trunk.hips);
  const double width = trunk.leftward(across);
  return {std::log(std::abs(width) / kTypicalWidth), -trunk.headward(across) / width};
}

/// A direction and its opposite are one, so a strain turns by twice the trunk's angle.
Point squeeze_of(const cleaning::Trunk& trunk) {
  return rotate(strain_of(trunk), 2 * std::atan2(trunk.axis.x, -trunk.axis.y));
}

double trunk_px_of_segments(const PoseTrack& trusted) {
  std::vector<double> lengths(trusted.frame_count());
  for (int frame = 0; frame < trusted.frame_count(); ++frame) {
    const SegmentPoints parts = segment_centres(trusted, frame);
    lengths[frame] = distance(parts[kHeadSegment], parts[kTrunkSegment]) / kHeadToTrunk;
  }
  return numeric::median(lengths);
}

}  // namespace

FilmingSetUp filming_set_up(const PoseTrack& trusted) {
  const double rate_hz = cleaning::frame_rate_of(trusted).typical_hz;
  if (has_segments_only(trusted.skeleton())) {
    return {.frame_rate_hz = rate_hz, .trunk_px = trunk_px_of_segments(trusted)};
  }
  std::vector<cleaning::Trunk> trunks(trusted.frame_count());
  for (int frame = 0; frame < trusted.frame_count(); ++frame) {
    trunks[frame] = cleaning::trunk_in(trusted, frame);
  }
  return {.frame_rate_hz = rate_hz,
          .trunk_px = median_of(trunks, [](const cleaning::Trunk& t) { return t.length(); }),
          .widening = median_of(trunks, [](const cleaning::Trunk& t) { return strain_of(t).x; }),
          .shear = median_of(trunks, [](const cleaning::Trunk& t) { return strain_of(t).y; }),
          .squeeze = {median_of(trunks, [](const cleaning::Trunk& t) { return squeeze_of(t).x; }),
                      median_of(trunks, [](const cleaning::Trunk& t) { return squeeze_of(t).y; })},
          .taper = median_of(trunks, [](const cleaning::Trunk& t) {
            return std::log(norm(t.shoulders) / norm(t.hips));
          })};
}

}  // namespace kinfant::evaluation
