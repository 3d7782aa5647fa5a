#include <algorithm>

#include "cleaning/body_track.h"
#include "kinematics/kinematics.h"
#include "kinematics/small_movements.h"
#include "methods/classified/classified_method.h"
#include "methods/kinematics/chambers.h"
#include "methods/method_table.h"
#include "motion/measurable_joints.h"

namespace kinfant::methods {
namespace {

LimbSet limbs_named_in(std::string_view measure) {
  LimbSet limbs;
  for (std::size_t i = 0; i < kLimbs.size(); ++i) {
    const Limb& limb = kLimbs[i];
    const std::array<std::string_view, 5> names = {
        limb.name, limb.name.ends_with("arm") ? "arms" : "legs", joint_name(limb.proximal),
        joint_name(limb.middle), joint_name(limb.distal)};
    limbs[i] = std::ranges::any_of(
        names, [&](std::string_view name) { return measure.find(name) != std::string_view::npos; });
  }
  return limbs;
}

/// The others need a video, or tell how well the infant was tracked, which is not to be learned.
/// Small movements have a method of their own.
bool describes_movement(std::string_view measure) {
  return measure == "moving_share" ||
         (limbs_named_in(measure).any() && !measure.ends_with("_bandwidth_hz") &&
          !measure.ends_with(kinematics::kVarietySuffix));
}

class KinematicsMethod : public EqualWindowMethod {
 public:
  KinematicsMethod(const Settings& settings, const Inputs& /*inputs*/)
      : EqualWindowMethod(settings),
        measures_(settings.choice("kinematic_features") != "chambers"),
        chambers_(settings.choice("kinematic_features") != "measures") {}

  [[nodiscard]] std::vector<FeatureInfo> feature_infos() const override {
    std::vector<FeatureInfo> infos =
        chambers_ ? chambers_feature_infos() : std::vector<FeatureInfo>();
    for (const MeasureInfo& measure : measure_catalogue()) {
      if (measures_ && describes_movement(measure.name)) {
        infos.push_back({measure.name, limbs_named_in(measure.name)});
      }
    }
    return infos;
  }

 private:
  // At the recording's own rate, at which the measures can tell its noise from movement. Gaps are
  // judged over the whole recording, since a window has too few to show what they depend on.
  [[nodiscard]] PoseTrack prepare(const PoseTrack& trusted) const override {
    const PoseTrack body = cleaning::to_body_track(trusted);
    return motion::measurable_track(body, motion::judge_measurability(body));
  }

  [[nodiscard]] std::vector<double> describe(const PoseTrack& window) const override {
    std::vector<double> values = chambers_ ? chambers_features(window) : std::vector<double>();
    if (measures_) {
      for (const Measure& measure : kinematics::measure_body_track(window).measures) {
        if (describes_movement(measure.name)) {
          values.push_back(measure.value.value_or(kMissing));
        }
      }
    }
    return values;
  }

  bool measures_;
  bool chambers_;
};

}  // namespace

MethodInfo kinematics_method() {
  return {.name = "kinematics",
          .summary = "Baseline: the report's measures and Chambers' 38 features",
          .revision = 2,
          .settings = {choice_setting("kinematic_features", {"both", "measures", "chambers"},
                                      "The report's measures, Chambers' features, or both"),
                       window_setting()},
          .classifier = "logistic",
          .inputs = limb_joints_only,
          .make = make<KinematicsMethod>};
}

}  // namespace kinfant::methods
