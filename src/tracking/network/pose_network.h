#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "tracking/estimator.h"
#include "tracking/network/calibration.h"
#include "tracking/network/family.h"
#include "tracking/network/onnx_session.h"

namespace kinfant::tracking {

/// A top-down pose network with the joints of COCO (17), Halpe (26) or COCO-WholeBody (133). Its
/// scores are calibrated as its file says.
class PoseNetwork : public Estimator {
 public:
  /// An empty `family` is taken from the network's outputs. Throws InputError if the file is not
  /// such a network.
  PoseNetwork(const std::filesystem::path& path, std::string_view family, Device device);

  /// The same network with other weights, from the bytes of an ONNX file. `bias` is taken from
  /// its joints, in the pixels of its input.
  PoseNetwork(const PoseNetwork& like, std::string_view model, std::vector<Point> bias = {});

  [[nodiscard]] Look look(const video::Picture& picture, const Crop& crop) const override;
  [[nodiscard]] Pose estimate(const video::Picture& picture, const Crop& crop) const override;
  [[nodiscard]] Skeleton skeleton() const override;
  [[nodiscard]] const Family& family() const { return family_; }

  /// The joints of its outputs' first rows, in their order.
  [[nodiscard]] const std::vector<Joint>& joints() const { return joints_; }

  /// For a picture of the size that the network takes.
  [[nodiscard]] Tensor input_for(const cv::Mat& rgb) const;
  [[nodiscard]] std::vector<Tensor> run(const cv::Mat& rgb) const;
  /// In the pixels of the picture of which `rgb` is that view.
  [[nodiscard]] std::vector<Peak> peaks_in(const cv::Mat& rgb, const video::View& view) const;

 private:
  Device device_;
  OnnxSession session_;
  ScoreCalibration calibration_;
  cv::Size input_size_;
  Family family_;
  std::vector<Joint> joints_;
  std::vector<Point> bias_;  // Of each of those, or empty.
};

}  // namespace kinfant::tracking
