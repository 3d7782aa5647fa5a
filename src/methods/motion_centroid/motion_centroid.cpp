#include <algorithm>

#include "cleaning/body_motion.h"
#include "cleaning/body_track.h"
#include "core/body_segments.h"
#include "core/point_path.h"
#include "kinematics/frame_difference.h"
#include "methods/classified/classified_method.h"
#include "methods/method_table.h"
#include "motion/noise_floor.h"
#include "numeric/filter.h"

namespace kinfant::methods {
namespace {

// Jitter above this band would pass for movement of every joint, and pin the centre between them.
constexpr numeric::LowPass kCentroidBand{.pass_hz = 3, .stop_hz = 4.5};

// In trunk lengths a second. Like a frame in which no pixel changes, a stiller one has no centre.
constexpr double kMinSpeed = 0.02;

/// The elbows, wrists, knees and ankles, or else the four limbs.
std::vector<std::vector<Point>> moving_paths(const PoseTrack& body) {
  std::vector<std::vector<Point>> paths;
  if (!has_segments_only(body.skeleton())) {
    for (const Joint joint : motion::kMovingJoints) {
      paths.push_back(joint_path(body, joint));
    }
    return paths;
  }
  for (int segment = kFirstLimbSegment; segment < kSegmentCount; ++segment) {
    paths.push_back(point_path(body, segment));
  }
  return paths;
}

/// The mean speed and the speed-weighted centre, in the frames that have every path: with one
/// missing, the centre would shift towards the others.
MotionSignal motion_of_poses(const PoseTrack& trusted) {
  const PoseTrack body = cleaning::to_body_track(trusted);
  if (body.frame_count() < 2) {
    return {};
  }
  const std::vector<std::vector<Point>> paths = moving_paths(body);
  const double share = 1.0 / static_cast<double>(paths.size());
  std::vector<MotionSample> samples(body.frame_count(), {.quantity = 0, .centroid = {0, 0}});
  for (const std::vector<Point>& path : paths) {
    const std::vector<Point> velocities =
        numeric::differentiate(path, 1 / body.median_step_s(), kCentroidBand, 1);
    for (int frame = 0; frame < body.frame_count(); ++frame) {
      const double weight = share * norm(velocities[frame]);
      samples[frame].quantity += weight;
      samples[frame].centroid = samples[frame].centroid + weight * path[frame];
    }
  }
  for (MotionSample& sample : samples) {
    sample.centroid = sample.quantity >= kMinSpeed ? sample.centroid / sample.quantity : Point{};
  }
  return {std::move(samples)};
}

class MotionCentroid : public ClassifiedMethod {
 public:
  MotionCentroid(const Settings& settings, const Inputs& inputs)
      : ClassifiedMethod(settings),
        from_video_(inputs.motion_signal),
        combined_(settings.choice("predictor") == "combined") {}

  [[nodiscard]] std::vector<FeatureInfo> feature_infos() const override {
    const std::string of = from_video_ ? "motion" : "joint_motion";
    std::vector<FeatureInfo> infos = {{fmt::format("centroid_of_{}_sd", of)}};
    if (combined_) {
      infos.push_back({fmt::format("quantity_of_{}_mean", of)});
      infos.push_back({fmt::format("quantity_of_{}_sd", of)});
    }
    return infos;
  }

  [[nodiscard]] Features extract(const AssessedRecording& recording) const override {
    const kinematics::MotionSummary summary = kinematics::summarise_motion(
        from_video_ ? cleaning::to_body_motion({{recording.motion.begin(), recording.motion.end()}},
                                               recording.trusted)
                    : motion_of_poses(recording.trusted));
    if (!std::isfinite(summary.centroid_sd[0])) {
      return {.why_empty = "Too few frames show movement to tell how its centre strays."};
    }
    std::vector<float> values = {static_cast<float>(summary.centroid_sd[0])};
    if (combined_) {
      values.push_back(static_cast<float>(summary.quantity_mean[0]));
      values.push_back(static_cast<float>(summary.quantity_sd[0]));
    }
    return {.values = {static_cast<int>(values.size()), values}};
  }

 private:
  bool from_video_;
  bool combined_;
};

Inputs frame_differences_or_joints(const Settings& /*settings*/, const Inputs& offered) {
  Inputs inputs{.motion_signal = offered.motion_signal};
  if (!offered.motion_signal) {
    std::ranges::set_intersection(offered.joints, kLimbJoints, std::back_inserter(inputs.joints));
  }
  return inputs;
}

}  // namespace

MethodInfo motion_centroid_method() {
  return {
      .name = "motion-centroid",
      .summary = "Baseline: how widely the centre of motion strays (CSD, Adde et al. 2010)",
      .settings = {choice_setting("predictor", {"csd", "combined"},
                                  "CSD alone, or with the mean and SD of the quantity of motion")},
      .classifier = "logistic",
      .inputs = frame_differences_or_joints,
      .make = make<MotionCentroid>};
}

}  // namespace kinfant::methods
