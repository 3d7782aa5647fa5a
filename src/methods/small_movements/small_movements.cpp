#include "kinematics/small_movements.h"

#include <fmt/format.h>

#include "cleaning/body_track.h"
#include "cleaning/limb_ends.h"
#include "kinematics/kinematics.h"
#include "methods/classified/classified_method.h"
#include "methods/method_table.h"
#include "methods/sampling.h"
#include "numeric/statistics.h"

namespace kinfant::methods {
namespace {

class SmallMovementMethod : public ClassifiedMethod {
 public:
  SmallMovementMethod(const Settings& settings, const Inputs& inputs)
      : ClassifiedMethod(settings),
        from_video_(inputs.motion_signal),
        window_s_(settings.number("window_s")) {}

  [[nodiscard]] std::vector<FeatureInfo> feature_infos() const override {
    std::vector<FeatureInfo> infos;
    infos.reserve(kinematics::kSmallMovementRegions.size());
    for (const auto& [name, limb, is_end] : kinematics::kSmallMovementRegions) {
      infos.push_back(
          {fmt::format("{}_{}", name, kinematics::kVarietySuffix), LimbSet().set(limb)});
    }
    return infos;
  }

  [[nodiscard]] Features extract(const AssessedRecording& recording) const override {
    kinematics::MeasureOptions options;
    if (from_video_) {
      options.limb_ends = cleaning::to_limb_end_track(
          {{recording.motion.begin(), recording.motion.end()}}, recording.trusted);
      if (!options.limb_ends) {
        return {.why_empty =
                    "It has no optical flow on the hands and feet, which the setting "
                    "limb_ends=joints does without."};
      }
    }
    const SmallMovements small =
        kinematics::measure_body_track(cleaning::to_body_track(recording.trusted), {}, options)
            .small_movements;
    Features features{.values = {.columns = static_cast<int>(small.variety.size())}};
    numeric::Run within;
    for (const Stretch window : equal_windows(recording.usable, window_s_)) {
      within.begin = within.end;
      while (within.end < std::ssize(small.windows) &&
             small.windows[within.end].start_s + small.windows[within.end].end_s <
                 2 * window.end_s) {
        ++within.end;
      }
      std::vector<double> row(small.variety.size());
      std::ranges::transform(small.variety, row.begin(), [within](const Series& region) {
        return numeric::mean(within.of<double>(region.values));
      });
      if (2 * numeric::count_present(row) > std::ssize(row)) {
        features.values.append(row);
        features.windows.push_back(window);
      }
    }
    if (features.windows.empty()) {
      features.why_empty =
          "Its frames are too few, its tracking too noisy or its limbs too fast to show small "
          "movements.";
    }
    return features;
  }

 private:
  bool from_video_;
  double window_s_;
};

Inputs joints_and_flow(const Settings& settings, const Inputs& offered) {
  Inputs inputs = limb_joints_only(settings, offered);
  inputs.motion_signal = offered.motion_signal && settings.choice("limb_ends") == "flow";
  return inputs;
}

}  // namespace

MethodInfo small_movements_method() {
  return {.name = "small-movements",
          .summary = "How varied the directions of small movements are, after FidgetyFind",
          .settings = {choice_setting("limb_ends", {"flow", "joints"},
                                      "Hands and feet from the optical flow, if every recording is "
                                      "a video, or always from the wrists and ankles"),
                       window_setting()},
          .classifier = "logistic",
          .inputs = joints_and_flow,
          .make = make<SmallMovementMethod>};
}

}  // namespace kinfant::methods
