#include "cleaning/segments_frame.h"

#include "core/body_segments.h"
#include "numeric/filter.h"

namespace kinfant::cleaning {

std::vector<std::optional<BodyFit>> fit_segment_frames(const PoseTrack& track) {
  constexpr double kReachS = 5;
  constexpr Point kTrunkInBody{0, -0.5};
  const int count = track.frame_count();
  std::vector<Point> trunks(count);
  std::vector<double> up_xs(count);
  std::vector<double> up_ys(count);
  for (int frame = 0; frame < count; ++frame) {
    const SegmentPoints segments = segment_centres(track, frame);
    const Point up = (segments[kHeadSegment] - segments[kTrunkSegment]) / kHeadToTrunk;
    trunks[frame] = segments[kTrunkSegment];
    up_xs[frame] = up.x;
    up_ys[frame] = up.y;
  }
  const double step_s = track.median_step_s();
  const int reach =
      step_s > 0 ? static_cast<int>(std::min<double>(kReachS / step_s + 0.5, count)) : 0;
  up_xs = numeric::moving_mean(up_xs, reach);
  up_ys = numeric::moving_mean(up_ys, reach);

  std::vector<std::optional<BodyFit>> fits(count);
  for (int frame = 0; frame < count; ++frame) {
    numeric::Similarity to_picture{.x_axis = {-up_ys[frame], up_xs[frame]}};
    if (to_picture.scale() > 0) {
      to_picture.shift = trunks[frame] - to_picture.apply_linear(kTrunkInBody);
      fits[frame] = BodyFit{.to_body = to_picture.inverse()};
    }
  }
  return fits;
}

}  // namespace kinfant::cleaning
