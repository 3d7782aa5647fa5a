#include <algorithm>

#include "methods/classified/classified_method.h"
#include "methods/method_table.h"
#include "methods/pose_lbp/descriptor.h"
#include "methods/sampling.h"

namespace kinfant::methods {
namespace {

constexpr double kLbpRateHz = 20;
constexpr int kWindowFrames = 80;

/// Resampling can leave the frame at either end of a stretch empty, which would pass for a jump.
numeric::Run without_empty_ends(const PoseTrack& track, numeric::Run frames) {
  const auto empty = [&](int f) { return std::ranges::none_of(track.pose(f), &Keypoint::present); };
  while (frames.size() > 0 && empty(frames.begin)) {
    ++frames.begin;
  }
  while (frames.size() > 0 && empty(frames.end - 1)) {
    --frames.end;
  }
  return frames;
}

/// Of the limb joints, since a turned head hides an eye and an ear in sound recordings.
double missing_share(const PoseTrack& track, numeric::Run frames) {
  double missing = 0;
  for (int frame = frames.begin; frame < frames.end; ++frame) {
    const auto absent = [&](Joint joint) { return !track.position(frame, joint).present(); };
    const bool no_scale = absent(Joint::kLeftShoulder) || absent(Joint::kRightShoulder);
    missing += no_scale ? std::ssize(kLimbJoints) : std::ranges::count_if(kLimbJoints, absent);
  }
  return missing / (frames.size() * std::ssize(kLimbJoints));
}

class PoseLbp : public ClassifiedMethod {
 public:
  PoseLbp(const Settings& settings, const Inputs& inputs)
      : ClassifiedMethod(settings),
        graph_(lbp_graph(inputs.joints)),
        hop_frames_(static_cast<int>(std::lround(settings.number("hop_s") * kLbpRateHz))),
        max_missing_share_(settings.number("max_missing_share")) {
    const int joint_count = static_cast<int>(graph_.joints.size());
    const int first_ratio = joint_count * kLbpCodeCount;
    const std::string& kept = settings.choice("lbp_features");
    columns_ = {kept == "motion" ? first_ratio : 0,
                kept == "histograms" ? first_ratio : first_ratio + joint_count};
  }

  [[nodiscard]] std::vector<FeatureInfo> feature_infos() const override {
    std::vector<FeatureInfo> infos;
    for (const Joint joint : graph_.joints) {
      for (int code = 0; code < kLbpCodeCount; ++code) {
        infos.push_back({fmt::format("{}_code_{}", joint_name(joint), code), limb_of(joint)});
      }
    }
    for (const Joint joint : graph_.joints) {
      infos.push_back({fmt::format("{}_motion_ratio", joint_name(joint)), limb_of(joint)});
    }
    return {infos.begin() + columns_.begin, infos.begin() + columns_.end};
  }

  [[nodiscard]] Features extract(const AssessedRecording& recording) const override {
    const PoseTrack body = body_track_at(recording.trusted, kLbpRateHz);
    Features features{.values = {.columns = columns_.size()}};
    for (const Stretch stretch : recording.usable) {
      const numeric::Run frames = without_empty_ends(body, frames_in(body, stretch));
      for (int first = frames.begin; first + kWindowFrames <= frames.end; first += hop_frames_) {
        const numeric::Run window{first, first + kWindowFrames};
        if (missing_share(body, window) <= max_missing_share_) {
          features.values.append(columns_.of<double>(pose_lbp_features(body, window, graph_)));
          const double start_s = body.time_s(first);
          features.windows.push_back(
              {start_s, std::min(start_s + kWindowFrames / kLbpRateHz, stretch.end_s)});
        }
      }
    }
    if (features.windows.empty()) {
      features.why_empty = "It needs 4 usable seconds on end with the limbs in view.";
    }
    return features;
  }

 private:
  LbpGraph graph_;
  int hop_frames_;
  double max_missing_share_;
  numeric::Run columns_;  // The part of the paper's vector that is kept.
};

/// The limb joints are taken even if they are not offered, so that their lack is told.
Inputs coco_joints(const Settings& /*settings*/, const Inputs& offered) {
  std::vector<Joint> joints = offered.joints;
  joints.insert(joints.end(), kLimbJoints.begin(), kLimbJoints.end());
  return {lbp_graph(joints).joints};
}

}  // namespace

MethodInfo pose_lbp_method() {
  return {
      .name = "pose-lbp",
      .summary = "Local binary patterns of the skeleton in 4 s windows, by nearest neighbours",
      .settings = {choice_setting("lbp_features", {"both", "histograms", "motion"},
                                  "The histograms of codes, the motion ratios, or both"),
                   number_setting("hop_s", 0.5, 0.05, 60, "From one window's start to the next"),
                   number_setting("max_missing_share", 0.2, 0, 1,
                                  "A window with more of its limb joints missing is left out")},
      .classifier = "subspace-knn",
      .inputs = coco_joints,
      .make = make<PoseLbp>};
}

}  // namespace kinfant::methods
