#include "kinematics/measures.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "core/words.h"
#include "kinematics/coordination.h"
#include "kinematics/noise_errors.h"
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

using numeric::Replicates;

// A measure's name, unit and definition stand beside how it is worked out.
struct Recipe {
  MeasureInfo info;
  std::function<Replicates(const MeasureSources&)> value;
  NoiseError noise_error = [](const MeasureSources& /*sources*/, double /*value*/) { return 0.0; };
};

JointIndices joints_of_limb(std::size_t limb) { return {2 * limb, 2 * limb + 1}; }

JointIndices every_joint() { return {0, 1, 2, 3, 4, 5, 6, 7}; }

MeasureInfo between(double least, double most, MeasureInfo info) {
  info.least = least;
  info.most = most;
  return info;
}

MeasureInfo of_tracking(MeasureInfo info) {
  info.of_tracking = true;
  return info;
}

// `definition` has {} where the subject goes.
MeasureInfo info_for(std::string_view subject, std::string_view suffix, std::string_view unit,
                     std::string_view definition) {
  return {fmt::format("{}_{}", subject, suffix), std::string(unit),
          fmt::format(fmt::runtime(definition), name_in_words(subject))};
}

std::vector<Recipe> whole_body_recipes() {
  return {
      {of_tracking(
           {"tracking_noise", "trunk lengths",
            "How far a still limb joint seems to stray (root mean square) through tracking error "
            "alone."}),
       [](const MeasureSources& s) { return Replicates{s.tracking_noise}; }},
      {{"moving_share", "", "The share of the time in which at least one limb moves.", 0, 1},
       [](const MeasureSources& s) { return s.moving_share; },
       share_error(every_joint())},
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
       [limb](const MeasureSources& s) { return mean_limb_speed(s.body, limb); },
       size_error(joints_of_limb(limb), 1, kDenoised)},
      {between(0, 1,
               info_for(name, "moving_share", "", "The share of the time in which the {} moves.")),
       [limb](const MeasureSources& s) {
         return s.body.blocks.mean(s.body.comparable(limb_moving(s.body, limb),
                                                     limb_moving(s.body, opposite_limb(limb))));
       },
       share_error(joints_of_limb(limb))},
  };
}

std::vector<Recipe> asymmetry_recipes(std::string_view pair, std::size_t left, std::size_t right) {
  return {
      {between(-1, 1,
               info_for(pair, "asymmetry", "",
                        "Left minus right over left plus right, of the mean speeds of the {}: 1 if "
                        "only the left moves, -1 if only the right.")),
       [=](const MeasureSources& s) { return speed_asymmetry(s.body, left, right); },
       dilution_error({2 * left, 2 * left + 1, 2 * right, 2 * right + 1})}};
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
                      pair.joints),
          -1, 1},
         [pair](const MeasureSources& s) { return synchrony(s.body, pair.a, pair.b); },
         dilution_error({2 * pair.a + 1, 2 * pair.b + 1})});
  }
  return recipes;
}

Replicates series_mean(const numeric::Blocks& blocks, std::span<const double> values) {
  return blocks.mean(values);
}

std::vector<Recipe> joint_recipes(std::size_t j) {
  const std::string_view name = joint_name(motion::kMovingJoints[j]);
  const auto of_joint = [j](auto measure) {
    return [j, measure](const MeasureSources& s) { return measure(s.body.joints[j], s.body); };
  };
  const auto of_speed = [j](auto statistic) {
    return [=](const MeasureSources& s) {
      const JointSignals& joint = s.body.joints[j];
      const Replicates seen = statistic(s.body.blocks, s.body.if_enough(joint.speed));
      return numeric::count_present(joint.least_speed) > numeric::count_present(joint.speed)
                 ? at_least(seen, statistic(s.body.blocks, joint.least_speed))
                 : seen;
    };
  };
  const auto high = [](const numeric::Blocks& blocks, std::span<const double> values) {
    return blocks.quantile(values, 0.95);
  };
  const auto acceleration = [](const JointSignals& joint, const BodySignals& body) {
    return body.blocks.mean(body.if_enough(joint.acceleration));
  };
  return {
      {info_for(name, "speed_mean", kSpeedUnit, "The mean speed of the {} relative to the trunk."),
       of_speed(series_mean), size_error({j}, 1, kDenoised)},
      {info_for(name, "speed_p95", kSpeedUnit, "The speed that the {} exceeds 5% of the time."),
       of_speed(high), size_error({j}, 1, kInTail)},
      {info_for(name, "acceleration_mean", "trunk lengths/s²",
                "The mean size of the acceleration of the {}."),
       of_joint(acceleration), size_error({j}, 2)},
      {between(
           -HUGE_VAL, HUGE_VAL,
           info_for(name, "smoothness", "",
                    "The spectral arc length of the speed of the {} while it moves: about -1.4 for "
                    "even movement, and lower the more it starts and stops.")),
       of_joint(smoothness), dilution_error({j})},
      {info_for(name, "peak_frequency_hz", "Hz",
                "The frequency of the highest peak in the spectrum of the velocity of the {}, if "
                "it stands out as a rhythm."),
       of_joint(peak_frequency_hz),
       // A peak lies anywhere within the resolution of the spectrum.
       [](const MeasureSources& s, double /*value*/) { return s.body.step_hz; }},
      {info_for(name, "median_frequency_hz", "Hz",
                "The frequency below which half the power of the velocity of the {} lies."),
       of_joint(median_frequency_hz), dilution_error({j})},
      {of_tracking(
           info_for(name, "bandwidth_hz", "Hz",
                    "The frequency up to which the movement of the {} is measured in full.")),
       of_joint(bandwidth_hz)},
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
      return statistic(s.body.blocks,
                       s.body.comparable(s.angles_deg[index].values,
                                         s.angles_deg[opposite_angle(index)].values));
    };
  };
  const auto range = [](const numeric::Blocks& blocks, std::span<const double> values) {
    // The extremes come from a few bouts, and those may agree by chance. A range is no surer than
    // the standard deviation, which rests on every bout.
    const Replicates own = blocks.quantile(values, 0.95) - blocks.quantile(values, 0.05);
    const Replicates variance = blocks.count() > 0 ? blocks.variance(values) : blocks.constant(1);
    const Replicates alike = own[0] * std::sqrt(variance / variance[0]);
    const auto scatter = [](const Replicates& all) {
      return numeric::standard_deviation({begin(all), end(all)});
    };
    return scatter(alike) > scatter(own) ? alike : own;
  };
  const auto deviation = [](const numeric::Blocks& blocks, std::span<const double> values) {
    return Replicates(std::sqrt(blocks.variance(values)));
  };
  // The angles are in the order of the joints at the far ends of their bones.
  constexpr double kDegreesPerTrunk = to_degrees(1 / 0.4);  // At the end of a usual bone.
  constexpr double kRangeInSds = 3.29;
  return {
      {between(
           0, 180,
           info_for(name, "angle_mean_deg", kDegrees,
                    fmt::format("The mean angle at the {{}} as seen from above: {}.", meaning))),
       summary(series_mean)},
      {between(0, 180,
               info_for(name, "angle_range_deg", kDegrees,
                        "The span of the angle at the {} from its 5th to its 95th percentile.")),
       summary(range), size_error({index}, 0, kRangeInSds * kDegreesPerTrunk)},
      {info_for(name, "angle_sd_deg", kDegrees, "The standard deviation of the angle at the {}."),
       summary(deviation), size_error({index}, 0, kDegreesPerTrunk)},
  };
}

std::vector<Recipe> small_movement_recipes() {
  std::vector<Recipe> recipes = {
      {{std::string(kVarietySuffix), "",
        "How varied the directions of small movements are at the hips, hands and feet: 0 if there "
        "are none, 1 if they go on all the time and in every direction.",
        0, 1},
       [](const MeasureSources& s) { return overall_variety(s.variety, s.body); },
       [](const MeasureSources& s, double /*value*/) {
         return std::hypot(numeric::mean(s.variety.noise_errors), one_second(s));
       }}};
  for (std::size_t index = 0; index < kSmallMovementRegions.size(); ++index) {
    const std::string_view name = kSmallMovementRegions[index].name;
    recipes.push_back(
        {between(
             0, 1,
             info_for(name, kVarietySuffix, "",
                      "How varied the directions of small movements are at the {}, from 0 to 1.")),
         [index](const MeasureSources& s) { return mean_variety(s.variety, index, s.body); },
         [index](const MeasureSources& s, double /*value*/) {
           return std::hypot(s.variety.noise_errors[index], one_second(s));
         }});
  }
  return recipes;
}

Recipe noise_speed_recipe() {
  return {of_tracking({"tracking_noise_speed", std::string(kSpeedUnit),
                       "How fast a still limb joint seems to move (root mean square, up to 3 Hz) "
                       "through tracking error alone."}),
          [](const MeasureSources& s) {
            motion::PerMovingJoint<double> speeds{};
            std::ranges::transform(s.body.joints, speeds.begin(), [&](const JointSignals& joint) {
              return noise_speed_of(joint, s.body);
            });
            return Replicates{numeric::median(speeds)};
          }};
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
  add(small_movement_recipes());
  add({noise_speed_recipe()});
  return all;
}

const std::vector<Recipe>& recipes() {
  static const std::vector<Recipe> all = make_recipes();
  return all;
}

Measure measure_of(const Recipe& recipe, const MeasureSources& signals) {
  const MeasureInfo& info = recipe.info;
  const Replicates values = recipe.value(signals);
  Measure measure{.name = info.name};
  if (std::isfinite(values[0])) {
    const auto [value, low, high] = numeric::jackknife_estimate(
        values, recipe.noise_error(signals, values[0]), info.least, info.most);
    measure.value = value;
    measure.interval =
        std::isfinite(high - low) ? std::optional(ConfidenceInterval{low, high}) : std::nullopt;
  }
  return measure;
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
        measure_of(recipe, {{}, {}, motion, {}});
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
