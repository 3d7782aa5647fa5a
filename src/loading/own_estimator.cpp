#include "loading/own_estimator.h"

#include <fmt/ranges.h>

#include "core/error.h"
#include "formats/recording_facts.h"
#include "tracking/picture_geometry.h"

namespace kinfant::loading {
namespace {

class OwnEstimator final : public tracking::Estimator {
 public:
  explicit OwnEstimator(std::shared_ptr<const PoseEstimator> own)
      : own_(std::move(own)), points_(own_->skeleton()) {}

  [[nodiscard]] Pose estimate(const video::Picture& picture,
                              const tracking::Crop& crop) const override {
    const video::View view =
        tracking::view_of(crop, {PoseEstimator::kCropWidth, PoseEstimator::kCropHeight});
    const cv::Mat rgb = picture.rgb(view).clone();  // Without gaps between its rows.
    const std::vector<Keypoint> found = own_->estimate({rgb.data, 3 * rgb.total()});
    if (std::ssize(found) != points_.size()) {
      throw input_error("The estimator gave {} points, and its skeleton has {}.", found.size(),
                        points_.size());
    }
    Pose pose;
    for (int index = 0; index < points_.size(); ++index) {
      const std::optional<Joint> joint = joint_named(points_.names()[index]);
      if (joint && found[index].present() && std::isfinite(found[index].confidence)) {
        pose[crop.mirrored ? opposite(*joint) : *joint] = keypoint_at(
            tracking::to_picture(view, found[index].position()), found[index].confidence);
      }
    }
    return pose;
  }

  [[nodiscard]] Skeleton skeleton() const override {
    std::vector<std::string> names;
    for (int index = 0; index < kJointCount; ++index) {
      if (const auto joint = static_cast<Joint>(index); points_.has(joint)) {
        names.emplace_back(joint_name(joint));
      }
    }
    return Skeleton(std::move(names));
  }

  [[nodiscard]] bool head_is_crown() const override { return false; }

 private:
  std::shared_ptr<const PoseEstimator> own_;
  Skeleton points_;
};

}  // namespace

std::shared_ptr<const tracking::Estimator> as_estimator(std::shared_ptr<const PoseEstimator> own) {
  if (const auto missing = formats::missing_limb_joints(own->skeleton()); !missing.empty()) {
    throw input_error("The estimator's skeleton lacks {}.", fmt::join(missing, ", "));
  }
  return std::make_shared<const OwnEstimator>(std::move(own));
}

}  // namespace kinfant::loading
