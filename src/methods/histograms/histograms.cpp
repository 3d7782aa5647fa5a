#include <algorithm>

#include "methods/classified/classified_method.h"
#include "methods/histograms/joint_histograms.h"
#include "methods/method_table.h"
#include "methods/sampling.h"
#include "motion/noise_floor.h"

namespace kinfant::methods {
namespace {

// The paper's bins are in frames and pixels, so every recording is brought to the rate and the
// median trunk length of MINI-RGBD, on which they were chosen.
constexpr double kHistogramRateHz = 30;
constexpr double kTrunkPx = 120;

/// In pixels from the mid-hip, with the spine upright in every frame.
std::vector<Point> upright_path_px(const PoseTrack& body, Joint joint) {
  std::vector<Point> path = joint_path(body, joint);
  for (int frame = 0; frame < body.frame_count(); ++frame) {
    const Point hips = body.middle(frame, Joint::kLeftHip);
    const Point spine = body.middle(frame, Joint::kLeftShoulder) - hips;
    path[frame] = kTrunkPx * rotate(path[frame] - hips, -std::atan2(spine.x, -spine.y));
  }
  return path;
}

class Histograms : public EqualWindowMethod {
 public:
  Histograms(const Settings& settings, const Inputs& /*inputs*/)
      : EqualWindowMethod(settings),
        bin_count_(settings.integer("bins")),
        orientation_(settings.choice("histogram") != "hojd2d"),
        displacement_(settings.choice("histogram") != "hojo2d") {}

  [[nodiscard]] std::vector<FeatureInfo> feature_infos() const override {
    std::vector<FeatureInfo> infos;
    const auto add = [&](std::string_view subject, std::string_view kind, Joint joint) {
      for (int bin = 0; bin < bin_count_; ++bin) {
        infos.push_back({fmt::format("{}_{}_{}", subject, kind, bin), limb_of(joint)});
      }
    };
    if (orientation_) {
      for (const Limb& limb : kLimbs) {
        add(limb.name, "orientation", limb.distal);
      }
    }
    if (displacement_) {
      for (const Joint joint : motion::kMovingJoints) {
        add(joint_name(joint), "displacement", joint);
      }
    }
    return infos;
  }

 private:
  [[nodiscard]] PoseTrack prepare(const PoseTrack& trusted) const override {
    return body_track_at(trusted, kHistogramRateHz);
  }

  [[nodiscard]] std::vector<double> describe(const PoseTrack& window) const override {
    numeric::Matrix<double> histograms{.columns = bin_count_};
    if (orientation_) {
      for (const Limb& limb : kLimbs) {
        std::vector<double> both = bone_histogram(window, limb.proximal, limb.middle);
        std::ranges::transform(both, bone_histogram(window, limb.middle, limb.distal), both.begin(),
                               std::plus());
        histograms.append(both);
      }
    }
    if (displacement_) {
      for (const Joint joint : motion::kMovingJoints) {
        histograms.append(displacement_histogram(upright_path_px(window, joint), bin_count_));
      }
    }
    return std::move(histograms.values);
  }

  [[nodiscard]] std::vector<double> bone_histogram(const PoseTrack& window, Joint from,
                                                   Joint to) const {
    std::vector<Point> bones = upright_path_px(window, to);
    std::ranges::transform(bones, upright_path_px(window, from), bones.begin(), std::minus());
    return orientation_histogram(bones, bin_count_);
  }

  int bin_count_;
  bool orientation_;
  bool displacement_;
};

}  // namespace

MethodInfo histograms_method() {
  return {
      .name = "histograms",
      .summary = "Baseline: histograms of the limbs' directions and the joints' displacements",
      .settings = {choice_setting("histogram", {"both", "hojo2d", "hojd2d"},
                                  "Directions (hojo2d), displacements (hojd2d), or both"),
                   choice_setting("bins", {"8", "16"}, "Bins in each histogram"), window_setting()},
      .classifier = "logistic",
      .inputs = limb_joints_only,
      .make = make<Histograms>};
}

}  // namespace kinfant::methods
