#include "evaluation/controls.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "cleaning/body_track.h"
#include "cleaning/stretches.h"
#include "core/body_segments.h"
#include "evaluation/set_up.h"
#include "kinematics/kinematics.h"
#include "methods/classified/classified_method.h"
#include "methods/tracking_noise.h"
#include "numeric/statistics.h"

namespace kinfant::evaluation {
namespace {

constexpr ControlWording kTrackingQuality = {"control:tracking-quality", "tracking quality",
                                             "how well the infants were tracked"};
constexpr ControlWording kAmountOfMovement = {"control:amount-of-movement", "amount of movement",
                                              "how much the infants move"};
constexpr ControlWording kUsableTime = {"control:usable-time", "usable time",
                                        "how long the recordings are"};
constexpr ControlWording kAge = {"control:age", "age", "how old the infants are"};

methods::Features one_row(const std::vector<double>& values, std::string why_empty) {
  if (numeric::count_present(values) == 0) {
    return {.why_empty = std::move(why_empty)};
  }
  return {.values = {static_cast<int>(values.size()), {values.begin(), values.end()}}};
}

// The flow tracker has no confidence, and six parts give no noise floor.
double untrusted_share_of_segments(const PoseTrack& trusted) {
  double present = 0;
  for (int frame = 0; frame < trusted.frame_count(); ++frame) {
    present += static_cast<double>(std::ranges::count_if(trusted.pose(frame), &Keypoint::present));
  }
  return 1 - present / (static_cast<double>(trusted.frame_count()) * kSegmentCount);
}

class Control : public methods::ClassifiedMethod {
 public:
  Control(const methods::Settings& settings, const methods::Inputs& /*inputs*/)
      : methods::ClassifiedMethod(settings) {}
};

class TrackingQualityControl : public Control {
 public:
  using Control::Control;

  [[nodiscard]] std::vector<methods::FeatureInfo> feature_infos() const override {
    return {{"confidence_mean"}, {"untrusted_share"}, {"tracking_noise_log"}};
  }

  [[nodiscard]] methods::Features extract(
      const methods::AssessedRecording& recording) const override {
    if (has_segments_only(recording.raw.skeleton())) {
      return one_row({kMissing, untrusted_share_of_segments(recording.trusted), kMissing},
                     "Nothing was tracked.");
    }
    // About a pixel, in trunk lengths. Differences below it say nothing of the tracker.
    constexpr double kLeastNoise = 0.005;
    std::vector<double> confidences;
    double untrusted = 0;
    for (int frame = 0; frame < recording.raw.frame_count(); ++frame) {
      for (const Joint joint : kLimbJoints) {
        const Keypoint& seen = recording.raw.at(frame, joint);
        confidences.push_back(seen.present() ? seen.confidence : kMissing);
        untrusted += recording.trusted.position(frame, joint).present() ? 0 : 1;
      }
    }
    const double noise = methods::tracking_noise(recording.trusted);
    return one_row({numeric::mean(confidences), untrusted / confidences.size(),
                    std::log(std::max(noise, kLeastNoise))},
                   "Nothing was tracked.");
  }
};

class AmountOfMovementControl : public Control {
 public:
  using Control::Control;

  [[nodiscard]] std::vector<methods::FeatureInfo> feature_infos() const override {
    return {{"limb_speed_mean"}};
  }

  [[nodiscard]] methods::Features extract(
      const methods::AssessedRecording& recording) const override {
    std::vector<double> speeds;
    for (const Series& limb :
         kinematics::limb_activity(cleaning::to_body_track(recording.trusted))) {
      speeds.push_back(numeric::mean(limb.values));
    }
    return one_row({numeric::mean(speeds)}, "No limb's speed can be measured.");
  }
};

class UsableTimeControl : public Control {
 public:
  using Control::Control;

  [[nodiscard]] std::vector<methods::FeatureInfo> feature_infos() const override {
    return {{"usable_s_log"}};
  }

  [[nodiscard]] methods::Features extract(
      const methods::AssessedRecording& recording) const override {
    // In whole seconds, or recordings of one length would be told apart by a frame more or less.
    const double usable_s = cleaning::total_duration_s(recording.usable);
    return one_row({usable_s > 0 ? std::log(std::max(std::round(usable_s), 1.0)) : kMissing},
                   "No time is usable.");
  }
};

class AgeControl : public Control {
 public:
  using Control::Control;

  [[nodiscard]] std::vector<methods::FeatureInfo> feature_infos() const override {
    return {{"age_days"}};
  }

  [[nodiscard]] methods::Features extract(
      const methods::AssessedRecording& recording) const override {
    return one_row({recording.age_days ? *recording.age_days : kMissing},
                   "The sheet gives no age.");
  }
};

class SetUpControl : public Control {
 public:
  using Control::Control;

  [[nodiscard]] std::vector<methods::FeatureInfo> feature_infos() const override {
    return {{"frame_rate_log"}, {"trunk_px_log"}, {"widening"},       {"shear"},
            {"squeeze_x"},      {"squeeze_y"},    {"foreshortening"}, {"taper"}};
  }

  [[nodiscard]] methods::Features extract(
      const methods::AssessedRecording& recording) const override {
    const FilmingSetUp set_up = filming_set_up(recording.trusted);
    // The rate to a tenth, below which only the rounding of times differs.
    return one_row({std::log(std::round(10 * set_up.frame_rate_hz) / 10), std::log(set_up.trunk_px),
                    set_up.widening, set_up.shear, set_up.squeeze.x, set_up.squeeze.y,
                    std::hypot(set_up.widening, set_up.shear), set_up.taper},
                   "Nothing was tracked.");
  }
};

template <typename SomeControl>
methods::MethodInfo control_info(const ControlWording& wording, const std::string& summary) {
  methods::MethodInfo info{
      .name = std::string(wording.name),
      .summary = summary,
      .settings = methods::settings_of_classifiers(),
      .inputs = [](const methods::Settings&, const methods::Inputs&) { return methods::Inputs(); },
      .make = methods::make<SomeControl>};
  info.settings.push_back(methods::classifier_setting("logistic"));
  return info;
}

}  // namespace

std::vector<methods::MethodChoice> control_choices() {
  static const std::array infos = {
      control_info<TrackingQualityControl>(
          kTrackingQuality,
          "The tracker's mean confidence, the share of limb joints not trusted, and the noise"),
      control_info<AmountOfMovementControl>(kAmountOfMovement, "The mean speed of the limbs"),
      control_info<UsableTimeControl>(kUsableTime, "The logarithm of the usable seconds"),
      control_info<AgeControl>(kAge, "The age at the recording"),
      control_info<SetUpControl>(
          kSetUpControl, "The frame rate, and the trunk's size and foreshortening in the picture")};
  std::vector<methods::MethodChoice> choices;
  choices.reserve(infos.size());
  for (const methods::MethodInfo& info : infos) {
    choices.push_back(
        {.info = &info, .settings = methods::Settings(info.settings, {}), .required = false});
  }
  return choices;
}

const ControlWording* control_wording(std::string_view name) {
  for (const ControlWording* wording : {&kTrackingQuality, &kAmountOfMovement, &kUsableTime, &kAge,
                                        &kSetUpControl, &kSiteControl}) {
    if (wording->name == name) {
      return wording;
    }
  }
  return nullptr;
}

}  // namespace kinfant::evaluation
