#include "kinematics/measures.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "core/words.h"
#include "kinematics/coordination.h"
#include "kinematics/rhythm.h"
#include "numeric/statistics.h"

namespace kinfant::kinematics {
namespace {

constexpr std::string_view kSpeedUnit = "trunk lengths/s";
constexpr std::string_view kDegrees = "degrees";

// Indices into kLimbs.
constexpr std::size_t kLeftArm = 0;
constexpr std::size_t kRightArm = 1;
constexpr std::size_t kLeftLeg = 2;
constexpr std::size_t kRightLeg = 3;

// The same limb, or series of `joint_angles_deg`, on the other side.
std::size_t opposite_limb(std::size_t limb) { return limb ^ 1U; }
std::size_t opposite_angle(std::size_t index) { return index ^ 2U; }

// A measure's name, unit and definition stand beside how it is worked out.
struct Recipe {
  MeasureInfo info;
  std::function<double(const MeasureSources&)> value;
};

// `definition` has {} where the subject goes.
MeasureInfo info_for(std::string_view subject, std::string_view suffix, std::string_view unit,
                     std::string_view definition) {
  return {fmt::format("{}_{}", subject, suffix), std::string(unit),
          fmt::format(fmt::runtime(definition), name_in_words(subject))};
}

std::vector<Recipe> whole_body_recipes() {
  return {
      {{"tracking_noise", "trunk lengths",
        "How far a still limb joint seems to stray (root mean square) through tracking error "
        "alone."},
       [](const MeasureSources& s) { return s.tracking_noise; }},
      {{"moving_share", "", "The share of the time in which at least one limb moves."},
       [](const MeasureSources& s) { return s.moving_share; }},
  };
}

std::vector<Recipe> frame_difference_recipes() {
  return {
      {{"quantity_of_motion_mean", "",
        "The mean share of the pixels around the infant that change within 1/30 s; from a video "
        "only."},
       [](const MeasureSources& s) { return s.motion.quantity_mean; }},
      {{"quantity_of_motion_sd", "", "The standard deviation of that share of changing pixels."},
       [](const MeasureSources& s) { return s.motion.quantity_sd; }},
      {{"centroid_of_motion_sd", "trunk lengths",
        "How widely the centre of the changing pixels strays (CSD); from a video only."},
       [](const MeasureSources& s) { return s.motion.centroid_sd; }},
  };
}

std::vector<Recipe> limb_recipes(std::size_t limb) {
  const std::string_view name = kLimbs[limb].name;
  return {
      {info_for(name, "speed_mean", kSpeedUnit,
                "The mean speed of the {}: of its elbow and wrist, or knee and ankle."),
       [limb](const MeasureSources& s) { return mean_limb_speed(s.body, limb); }},
      {info_for(name, "moving_share", "", "The share of the time in which the {} moves."),
       [limb](const MeasureSources& s) {
         return numeric::mean(s.body.comparable(limb_moving(s.body, limb),
                                                limb_moving(s.body, opposite_limb(limb))));
       }},
  };
}

std::vector<Recipe> asymmetry_recipes(std::string_view pair, std::size_t left, std::size_t right) {
  return {{info_for(pair, "asymmetry", "",
                    "Left minus right over left plus right, of the mean speeds of the {}: 1 if "
                    "only the left moves, -1 if only the right."),
           [=](const MeasureSources& s) { return speed_asymmetry(s.body, left, right); }}};
}

std::vector<Recipe> synchrony_recipes() {
  struct Pair {
    std::string_view name;
    std::string_view joints;
    std::size_t a;
    std::size_t b;
  };
  constexpr auto kPairs = std::to_array<Pair>({
      {"arms", "two wrists", kLeftArm, kRightArm},
      {"legs", "two ankles", kLeftLeg, kRightLeg},
      {"left_arm_left_leg", "left wrist and left ankle", kLeftArm, kLeftLeg},
      {"right_arm_right_leg", "right wrist and right ankle", kRightArm, kRightLeg},
      {"left_arm_right_leg", "left wrist and right ankle", kLeftArm, kRightLeg},
      {"right_arm_left_leg", "right wrist and left ankle", kRightArm, kLeftLeg},
  });
  std::vector<Recipe> recipes;
  recipes.reserve(kPairs.size());
  for (const Pair& pair : kPairs) {
    recipes.push_back(
        {{fmt::format("{}_synchrony", pair.name), "",
          fmt::format("The correlation of the velocities of the {}: 1 if they move "
                      "in phase, -1 if they alternate.",
                      pair.joints)},
         [pair](const MeasureSources& s) { return synchrony(s.body, pair.a, pair.b); }});
  }
  return recipes;
}

std::vector<Recipe> joint_recipes(std::size_t j) {
  const std::string_view name = joint_name(motion::kMovingJoints[j]);
  const auto of_joint = [j](auto measure) {
    return [j, measure](const MeasureSources& s) { return measure(s.body.joints[j], s.body); };
  };
  const auto summary = [j](std::vector<double> JointSignals::* series, auto statistic) {
    return [=](const MeasureSources& s) {
      return statistic(s.body.if_enough(s.body.joints[j].*series));
    };
  };
  // A joint went at least straight across its gaps, which tells where they hid its fastest moments.
  const auto of_speed = [summary](auto statistic) {
    return [=](const MeasureSources& s) {
      const double seen = summary(&JointSignals::speed, statistic)(s);
      return std::isnan(seen) ? seen
                              : std::max(seen, summary(&JointSignals::least_speed, statistic)(s));
    };
  };
  const auto high = [](std::span<const double> values) { return numeric::quantile(values, 0.95); };
  return {
      {info_for(name, "speed_mean", kSpeedUnit, "The mean speed of the {} relative to the trunk."),
       of_speed(numeric::mean)},
      {info_for(name, "speed_p95", kSpeedUnit, "The speed that the {} exceeds 5% of the time."),
       of_speed(high)},
      {info_for(name, "acceleration_mean", "trunk lengths/s²",
                "The mean size of the acceleration of the {}."),
       summary(&JointSignals::acceleration, numeric::mean)},
      {info_for(name, "smoothness", "",
                "The spectral arc length of the speed of the {} while it moves: about -1.4 for "
                "even movement, and lower the more it starts and stops."),
       of_joint(smoothness)},
      {info_for(name, "peak_frequency_hz", "Hz",
                "The frequency of the highest peak in the spectrum of the velocity of the {}, if "
                "it stands out as a rhythm."),
       of_joint(peak_frequency_hz)},
      {info_for(name, "median_frequency_hz", "Hz",
                "The frequency below which half the power of the velocity of the {} lies."),
       of_joint(median_frequency_hz)},
      {info_for(name, "bandwidth_hz", "Hz",
                "The frequency up to which the movement of the {} is measured in full."),
       [j](const MeasureSources& s) { return s.body.joints[j].bandwidth_hz; }},
  };
}

// `index` counts the series of `joint_angles_deg`.
std::vector<Recipe> angle_recipes(Joint joint, std::size_t index) {
  const std::string_view name = joint_name(joint);
  std::string_view meaning = "180 is straight";
  if (name.ends_with("shoulder")) {
    meaning = "0 with the arm at the side, 180 with it above the head";
  } else if (name.ends_with("hip")) {
    meaning = "180 with the thigh in line with the trunk";
  }
  const auto summary = [index](auto statistic) {
    return [=](const MeasureSources& s) {
      return statistic(s.body.comparable(s.angles_deg[index].values,
                                         s.angles_deg[opposite_angle(index)].values));
    };
  };
  const auto range = [](std::span<const double> values) {
    return numeric::quantile(values, 0.95) - numeric::quantile(values, 0.05);
  };
  return {
      {info_for(name, "angle_mean_deg", kDegrees,
                fmt::format("The mean angle at the {{}} as seen from above: {}.", meaning)),
       summary(numeric::mean)},
      {info_for(name, "angle_range_deg", kDegrees,
                "The span of the angle at the {} from its 5th to its 95th percentile."),
       summary(range)},
      {info_for(name, "angle_sd_deg", kDegrees, "The standard deviation of the angle at the {}."),
       summary(numeric::standard_deviation)},
  };
}

std::vector<Recipe> make_recipes() {
  std::vector<Recipe> all = whole_body_recipes();
  const auto add = [&all](const std::vector<Recipe>& more) {
    all.insert(all.end(), more.begin(), more.end());
  };
  add(frame_difference_recipes());
  for (std::size_t limb = 0; limb < kLimbs.size(); ++limb) {
    add(limb_recipes(limb));
  }
  add(asymmetry_recipes("arms", kLeftArm, kRightArm));
  add(asymmetry_recipes("legs", kLeftLeg, kRightLeg));
  add(synchrony_recipes());
  for (std::size_t j = 0; j < motion::kMovingJoints.size(); ++j) {
    add(joint_recipes(j));
  }
  for (std::size_t limb = 0; limb < kLimbs.size(); ++limb) {
    add(angle_recipes(kLimbs[limb].proximal, 2 * limb));
    add(angle_recipes(kLimbs[limb].middle, 2 * limb + 1));
  }
  return all;
}

const std::vector<Recipe>& recipes() {
  static const std::vector<Recipe> all = make_recipes();
  return all;
}

Measure measure_of(const Recipe& recipe, const MeasureSources& signals) {
  const double value = recipe.value(signals);
  return {recipe.info.name, std::isfinite(value) ? std::optional(value) : std::nullopt};
}

}  // namespace

std::vector<Measure> take_measures(const MeasureSources& sources) {
  std::vector<Measure> measures;
  for (const Recipe& recipe : recipes()) {
    measures.push_back(measure_of(recipe, sources));
  }
  return measures;
}

std::vector<Measure> take_frame_difference_measures(const MotionSummary& motion) {
  std::vector<Measure> measures;
  for (const Recipe& recipe : recipes()) {
    measures.push_back({.name = recipe.info.name});
  }
  for (const Recipe& recipe : frame_difference_recipes()) {
    *std::ranges::find(measures, recipe.info.name, &Measure::name) =
        measure_of(recipe, {{}, {}, motion});
  }
  return measures;
}

}  // namespace kinfant::kinematics

namespace kinfant {

const std::vector<MeasureInfo>& measure_catalogue() {
  static const std::vector<MeasureInfo> catalogue = [] {
    std::vector<MeasureInfo> infos(kinematics::recipes().size());
    std::ranges::transform(kinematics::recipes(), infos.begin(), &kinematics::Recipe::info);
    return infos;
  }();
  return catalogue;
}

}  // namespace kinfant
