#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "tracking/network/family.h"
#include "tracking/network/onnx_session.h"
#include "tracking/pose_estimator.h"

namespace kinfant {

/// A top-down pose network with the joints of COCO (17), Halpe (26) or COCO-WholeBody (133).
class PoseNetwork : public PoseEstimator {
 public:
  /// An empty `family` is taken from the network's outputs. Throws InputError if the file is not
  /// such a network.
  PoseNetwork(const std::filesystem::path& path, std::string_view family, Device device);

  [[nodiscard]] Pose estimate(const Picture& picture, const Crop& crop) const override;
  [[nodiscard]] Skeleton skeleton() const override;
  [[nodiscard]] const Family& family() const { return family_; }

 private:
  /// Joint `index` of the network's own list, in the pixels of its input.
  [[nodiscard]] Keypoint decode(std::vector<Tensor>& outputs, int index) const;

  OnnxSession session_;
  cv::Size input_size_;
  Family family_;
  bool has_head_ = false;
};

}  // namespace kinfant
