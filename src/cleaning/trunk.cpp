#include "cleaning/trunk.h"

#include <algorithm>

#include "cleaning/segments_frame.h"
#include "core/body_segments.h"
#include "numeric/filter.h"
#include "numeric/runs.h"
#include "numeric/statistics.h"

namespace kinfant::cleaning {
namespace {

using enum Joint;
using Shape = std::array<Point, kTrunkJoints.size()>;

Shape shape_in(const PoseTrack& track, int frame) {
  Shape shape;
  std::ranges::transform(kTrunkJoints, shape.begin(),
                         [&](Joint joint) { return track.position(frame, joint); });
  return shape;
}

auto present_count(const Shape& shape) { return std::ranges::count_if(shape, &Point::present); }

// In the infant's own frame: the mid-hip at (0, 0) and the mid-shoulder at (0, -1).
Shape median_shape(const PoseTrack& track) {
  const auto median_half_of = [&track](Point Trunk::* line) {
    std::vector<double> xs;
    std::vector<double> ys;
    for (int frame = 0; frame < track.frame_count(); ++frame) {
      const Trunk trunk = trunk_in(track, frame);
      if (trunk.whole()) {
        xs.push_back(trunk.leftward(trunk.*line));
        ys.push_back(-trunk.headward(trunk.*line));
      }
    }
    return Point{numeric::median(xs), numeric::median(ys)} / 2;
  };
  const Point shoulder = median_half_of(&Trunk::shoulders);
  const Point hip = median_half_of(&Trunk::hips);
  const Point top{0, -1};
  return {top + shoulder, top - shoulder, hip, -1 * hip};
}

// The shape is fitted to the picture, not the other way round, since noise in what is fitted from
// would shrink the scale.
std::optional<BodyFit> fit_shape(const Shape& shape, const Shape& seen) {
  const std::optional<numeric::Similarity> to_picture = numeric::fit_similarity(shape, seen);
  if (!to_picture || present_count(seen) < 3) {
    return std::nullopt;
  }
  BodyFit fit{.to_body = to_picture->inverse()};
  for (std::size_t j = 0; j < shape.size(); ++j) {
    fit.misfit = std::fmax(fit.misfit, distance(fit.to_body.apply(seen[j]), shape[j]));
  }
  return fit;
}

}  // namespace

Trunk trunk_in(const PoseTrack& track, int frame) {
  const auto [left_shoulder, right_shoulder, left_hip, right_hip] = shape_in(track, frame);
  const Point left = left_shoulder - left_hip;
  const Point right = right_shoulder - right_hip;
  const Point falling = midpoint(left_shoulder, right_hip);
  const Point rising = midpoint(right_shoulder, left_hip);
  const auto either = [](Point a, Point b) {
    return midpoint(a.present() ? a : b, b.present() ? b : a);
  };
  Trunk trunk{.centre = either(falling, rising),
              .shoulders = left_shoulder - right_shoulder,
              .hips = left_hip - right_hip};
  if (trunk.centre.present()) {
    trunk.axis = either(left, right);
  }
  return trunk;
}

std::vector<double> local_trunk_lengths(const PoseTrack& track) {
  std::vector<double> lengths(track.frame_count());
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    lengths[frame] = trunk_in(track, frame).length();
  }
  return numeric::moving_median(track.times_s(), lengths, 1);
}

std::vector<std::optional<BodyFit>> fit_body_frames(const PoseTrack& track) {
  if (has_segments_only(track.skeleton())) {
    return fit_segment_frames(track);
  }
  const int count = track.frame_count();
  const Shape usual = median_shape(track);
  std::vector<std::optional<BodyFit>> fits(count);
  if (present_count(usual) < std::ssize(usual)) {
    return fits;
  }
  for (int frame = 0; frame < count; ++frame) {
    fits[frame] = fit_shape(usual, shape_in(track, frame));
  }

  // Three joints fit the usual shape differently from four, and the difference would pass for a
  // jerk of every limb. So they are fitted to the shape of the whole trunks before and after.
  const auto shape_at = [&](int frame) {
    if (frame < 0 || frame >= count || !fits[frame]) {
      return usual;
    }
    Shape shape = shape_in(track, frame);
    for (Point& point : shape) {
      point = fits[frame]->to_body.apply(point);
    }
    return shape;
  };
  const auto partial = [&](int frame) { return present_count(shape_in(track, frame)) < 4; };
  for (const numeric::Run run : numeric::runs_where(count, partial)) {
    const Shape before = shape_at(run.begin - 1);
    const Shape after = shape_at(run.end);
    for (int frame = run.begin; frame < run.end; ++frame) {
      const double share = (frame - run.begin + 1.0) / (run.size() + 1);
      Shape between;
      std::ranges::transform(before, after, between.begin(),
                             [share](Point a, Point b) { return a + share * (b - a); });
      fits[frame] = fit_shape(between, shape_in(track, frame));
    }
  }
  return fits;
}

std::vector<Point> body_path(const PoseTrack& track, int index,
                             std::span<const std::optional<BodyFit>> fits) {
  std::vector<Point> path(track.frame_count());
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    if (fits[frame]) {
      path[frame] = fits[frame]->to_body.apply(track.at(frame, index).position());
    }
  }
  return path;
}

}  // namespace kinfant::cleaning
