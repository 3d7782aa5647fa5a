#include "tracking/observe/observe_interval.h"

#include <algorithm>
#include <numeric>

#include "numeric/square.h"
#include "numeric/statistics.h"
#include "tracking/flow/camera_motion.h"
#include "tracking/flow/motion_meter.h"
#include "tracking/flow/patch_flow.h"
#include "tracking/pose.h"
#include "video/relight.h"

namespace kinfant::tracking {
namespace {

// Lengths are in trunks.
constexpr double kUsualTravel = 0.15;  // By a limb, from one keyframe to the next,
constexpr double kCloseTravel = 0.05;  // and in a video that is watched closely.
constexpr double kLostTravel = 0.04;
constexpr double kSamePatch = 0.06;  // A peak this near to a higher one needs no patch of its own.
constexpr double kMinPatchScore = 0.1;
constexpr double kLongStepS = 0.08;     // With frames further apart than this, each is a keyframe.
constexpr double kKeyframeRateHz = 30;  // At most, but for the rounding of frame rates.

using Path = std::vector<PatchStep>;

Point median_of(std::span<const Point> points) {
  std::vector<double> xs(points.size());
  std::vector<double> ys(points.size());
  std::ranges::transform(points, xs.begin(), &Point::x);
  std::ranges::transform(points, ys.begin(), &Point::y);
  return points.empty() ? Point{0, 0} : Point{numeric::median(xs), numeric::median(ys)};
}

/// The patches that start at the peaks of a keyframe, and what became of them.
struct Patches {
  std::vector<Joint> joints;
  std::vector<Path> paths;
};

Patches follow_peaks(std::span<const FlowImage> images, const video::View& view,
                     std::vector<Peak> peaks, std::span<const Peak> last_peaks) {
  std::ranges::stable_sort(peaks, std::greater(), &Peak::score);
  const Pose last = best_pose(last_peaks);
  Patches patches;
  std::vector<Point> starts;
  for (const Peak& peak : peaks) {
    const Point start = to_view(view, peak.position.point());
    const auto near = [&](Point other) {
      return distance(other, start) < kSamePatch * kWindowPxPerTrunk;
    };
    if (peak.score >= kMinPatchScore && std::ranges::none_of(starts, near)) {
      starts.push_back(start);
      patches.joints.push_back(peak.joint);
      patches.paths.push_back(follow_patch(
          images, {start, on_limb(peak.joint), to_view(view, last[peak.joint].position())}));
    }
  }
  return patches;
}

/// What most of the patches off the limbs did in one step.
Point body_shift(const Patches& patches, std::size_t step) {
  std::vector<Point> shifts;
  for (std::size_t i = 0; i < patches.paths.size(); ++i) {
    if (!on_limb(patches.joints[i]) && step < patches.paths[i].size()) {
      shifts.push_back(patches.paths[i][step].to - patches.paths[i][step].from);
    }
  }
  return median_of(shifts);
}

/// For each step, how far the fastest limb went against the trunk. A limb that was lost has gone
/// far.
std::vector<double> travel_of(const Patches& patches, std::size_t step_count) {
  std::vector<double> travel(step_count, 0);
  for (std::size_t step = 0; step < step_count; ++step) {
    const Point common = body_shift(patches, step);
    PerJoint<bool> counted{};  // Only the highest peak of each joint counts.
    for (std::size_t i = 0; i < patches.paths.size(); ++i) {
      const Path& path = patches.paths[i];
      if (on_limb(patches.joints[i]) && !std::exchange(counted[patches.joints[i]], true)) {
        travel[step] = std::max(
            travel[step], step < path.size() ? distance(path[step].to - path[step].from, common) /
                                                   kWindowPxPerTrunk
                                             : kLostTravel);
      }
    }
  }
  return travel;
}

/// The frames between the first and the last that divide the travel evenly. `travel[i]` leads up to
/// frame `i + 1`.
std::vector<int> extra_keyframes(std::vector<double> travel, std::span<const FlowImage> images,
                                 double travel_per_keyframe) {
  for (std::size_t i = 0; i < travel.size(); ++i) {
    const double elapsed_s = images[i + 1].time_s - images[i].time_s;
    const double most = std::min(1.0, 1.01 * kKeyframeRateHz * elapsed_s);
    travel[i] = elapsed_s > kLongStepS ? 1 : std::min(travel[i] / travel_per_keyframe, most);
  }
  std::partial_sum(travel.begin(), travel.end(), travel.begin());
  const int parts = static_cast<int>(std::lround(travel.back()));
  std::vector<int> frames;
  for (int part = 1; part < parts; ++part) {
    const auto off = [&](double sum) { return std::abs(sum - travel.back() * part / parts); };
    const auto nearest = std::ranges::min_element(travel.begin(), travel.end() - 1, {}, off);
    frames.push_back(1 + static_cast<int>(nearest - travel.begin()));
  }
  frames.erase(std::ranges::unique(frames).begin(), frames.end());
  return frames;
}

/// Adds the flow between two keyframes to the observations of the frames after the first.
void record_flow(const Patches& forward, const Patches& backward, const video::View& view,
                 std::span<Observation> observations) {
  const double scale = scale_of(view);
  for (std::size_t step = 0; step < observations.size(); ++step) {
    Observation& observation = observations[step];
    observation.flow.reserve(forward.paths.size() + backward.paths.size());
    std::vector<Point> body_shifts;
    const auto record = [&](const Patches& patches, std::size_t index, double direction) {
      for (std::size_t i = 0; i < patches.paths.size(); ++i) {
        if (index < patches.paths[i].size()) {
          const PatchStep& moved = patches.paths[i][index];
          const Point from = to_picture(view, moved.from);
          const Point to = to_picture(view, moved.to);
          observation.flow.push_back({SmallPoint::of(midpoint(from, to)),
                                      SmallPoint::of(direction * (to - from)),
                                      static_cast<float>(numeric::square(scale) * moved.variance)});
          if (!on_limb(patches.joints[i])) {
            body_shifts.push_back(direction * (to - from));
          }
        }
      }
    };
    record(forward, step, 1);
    record(backward, observations.size() - 1 - step, -1);
    observation.body_shift = SmallPoint::of(median_of(body_shifts));
  }
}

/// Adds the flow on the hands and feet to the motion of the frames after the first. The solver
/// never sees it.
void record_limb_ends(std::span<const FlowImage> images, const video::View& view, const Pose& first,
                      const Pose& last, std::span<MotionSample> motion) {
  constexpr double kBeyond = 0.22;  // Of the forearm or shin. The patch then starts at the joint.
  const auto rounded_point = [](Point point) { return Point{rounded(point.x), rounded(point.y)}; };
  for (std::size_t index = 0; index < kLimbs.size(); ++index) {
    const Limb& limb = kLimbs[index];
    const auto end_in = [&](const Pose& pose) {
      const Point joint = pose[limb.distal].position();
      return to_view(view, joint + kBeyond * (joint - pose[limb.middle].position()));
    };
    if (!end_in(first).present() || first[limb.distal].confidence < kMinPatchScore) {
      continue;
    }
    const Path path = follow_patch(images, {end_in(first), /*on_limb=*/true, end_in(last)});
    for (std::size_t step = 0; step < path.size(); ++step) {
      const Point to = to_picture(view, path[step].to);
      const Point shift = to - to_picture(view, path[step].from);
      motion[step].limb_ends[index] = {
          rounded_point(to),
          rounded_point(shift / (images[step + 1].time_s - images[step].time_s))};
    }
  }
}

}  // namespace

ObservedInterval observe_interval(const Interval& interval, const Estimator& estimator) {
  const video::View view = view_of(interval.window, {kWindowSidePx, kWindowSidePx});
  const int last = static_cast<int>(interval.frames.size()) - 1;
  ObservedInterval observed;
  MotionMeter meter;
  for (const video::VideoFrame& frame : interval.earlier) {
    meter.remember(frame.picture.gray(view), frame.time_s);
  }
  std::vector<FlowImage> images;
  cv::Mat first_gray;
  cv::Mat gray;
  for (const video::VideoFrame& frame : interval.frames) {
    gray = frame.picture.gray(view);
    if (images.empty()) {
      first_gray = gray;
      meter.remember(gray, frame.time_s);
    } else {
      observed.motion.push_back(meter.measure({view, gray}, frame.time_s));
      observed.observations.push_back({frame.time_s, interval.crop.trunk_px});
    }
    images.push_back(flow_image(gray, frame.time_s));
  }
  const bool drifts =
      viewpoint_drifts(video::relight(first_gray, gray, view.to_picture).gray, gray);
  observed.unsteady_frames = meter.unsteady_frames();
  observed.drifting_frames = drifts ? last : 0;

  Patches forward = follow_peaks(images, view, interval.first_peaks, interval.last_look.peaks);
  std::vector<int> keyframes(last - 1);
  std::iota(keyframes.begin(), keyframes.end(), 1);
  if (!interval.per_frame) {
    keyframes = extra_keyframes(travel_of(forward, last), images,
                                interval.closely ? kCloseTravel : kUsualTravel);
  }
  keyframes.push_back(last);

  std::vector<Peak> before = interval.first_peaks;
  for (int first = 0; const int keyframe : keyframes) {
    const video::VideoFrame& frame = interval.frames[keyframe];
    const int variant = interval.variant + static_cast<int>(observed.looks.size());
    Look look = keyframe == last
                    ? interval.last_look
                    : estimator.look(frame.picture, interval.per_frame
                                                        ? interval.crop
                                                        : estimator.variant(interval.crop, variant,
                                                                            interval.hard));
    std::vector<FlowImage> between(images.begin() + first, images.begin() + keyframe + 1);
    if (first > 0) {
      forward = follow_peaks(between, view, before, look.peaks);
    }
    record_limb_ends(between, view, best_pose(before), best_pose(look.peaks),
                     std::span(observed.motion).subspan(first));
    std::ranges::reverse(between);
    record_flow(forward, follow_peaks(between, view, look.peaks, before), view,
                std::span(observed.observations).subspan(first, keyframe - first));
    observed.observations[keyframe - 1].keyframe = true;
    observed.observations[keyframe - 1].peaks = look.peaks;
    observed.looks.push_back({frame.time_s, look.view, look.rgb});
    before = std::move(look.peaks);
    first = keyframe;
  }
  return observed;
}

}  // namespace kinfant::tracking
