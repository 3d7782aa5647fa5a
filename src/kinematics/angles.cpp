#include "kinematics/angles.h"

#include <algorithm>
#include <functional>

#include "motion/joint_motion.h"
#include "numeric/filter.h"
#include "numeric/path_statistics.h"
#include "numeric/statistics.h"

namespace kinfant::kinematics {
namespace {

// A bone's direction means little once it looks this short: in trunk lengths, or against its own
// full length, which is 70 degrees out of the picture's plane.
constexpr double kMinBone = 0.1;
constexpr double kMinBoneRatio = 0.34;

std::vector<Point> bone_directions(std::span<const Point> from, std::span<const Point> to) {
  std::vector<Point> bones(from.size());
  std::vector<double> lengths(from.size());
  for (std::size_t i = 0; i < from.size(); ++i) {
    bones[i] = to[i] - from[i];
    lengths[i] = norm(bones[i]);
  }
  const double shortest = std::max(kMinBone, kMinBoneRatio * numeric::quantile(lengths, 0.95));
  std::ranges::replace_if(bones, [shortest](Point bone) { return norm(bone) < shortest; }, Point{});
  return bones;
}

// Filtered as the middle joint is, so that movement that the two share cancels in the bone.
std::vector<Point> proximal_path(const PoseTrack& body, const BodySignals& signals,
                                 std::size_t limb) {
  const double pass_hz = signals.middle(limb).bandwidth_hz;
  std::vector<Point> path = joint_path(body, kLimbs[limb].proximal);
  // The trunk's other three joints fix its place, so a hip that a lifted knee hides costs no angle.
  std::ranges::replace_if(path, std::not_fn(&Point::present), numeric::centre_of(path));
  return std::isfinite(pass_hz) ? numeric::low_pass(path, signals.rate_hz,
                                                    {pass_hz, motion::kStopToPassRatio * pass_hz})
                                : path;
}

}  // namespace

std::vector<Series> joint_angles_deg(const PoseTrack& body, const BodySignals& signals) {
  std::vector<Series> angles;
  for (std::size_t limb = 0; limb < kLimbs.size(); ++limb) {
    const std::vector<Point>& middle = signals.middle(limb).position;
    const std::vector<Point> upper = bone_directions(proximal_path(body, signals, limb), middle);
    const std::vector<Point> lower = bone_directions(middle, signals.distal(limb).position);
    const Point along_trunk{0, kLimbs[limb].name.ends_with("arm") ? 1.0 : -1.0};

    Series at_proximal{std::string(joint_name(kLimbs[limb].proximal))};
    Series at_middle{std::string(joint_name(kLimbs[limb].middle))};
    for (std::size_t i = 0; i < upper.size(); ++i) {
      at_proximal.values.push_back(angle_between_deg(along_trunk, upper[i]));
      at_middle.values.push_back(angle_between_deg(-1 * upper[i], lower[i]));
    }
    angles.push_back(std::move(at_proximal));
    angles.push_back(std::move(at_middle));
  }
  return angles;
}

}  // namespace kinfant::kinematics
