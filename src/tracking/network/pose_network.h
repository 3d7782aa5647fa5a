#pragma once

#include <array>
#include <filesystem>
#include <string_view>
#include <vector>

#include "tracking/estimator.h"
#include "tracking/network/calibration.h"
#include "tracking/network/onnx_session.h"
#include "tracking/network/tuning_card.h"

namespace kinfant::tracking {

/// How a family of networks wants its picture and gives its joints.
struct Family {
  enum class Coding {
    kSimcc,
    kHeatmap,          // Cell i lies at pixel i x stride.
    kUnbiasedHeatmap,  // The corner cells lie at the corner pixels (UDP, Huang et al. 2020).
  };

  std::string_view name;
  Coding coding;
  std::array<double, 3> mean;  // Of red, green and blue, from 0 to 255.
  std::array<double, 3> deviation;
};

inline constexpr std::array<double, 3> kImageNetMean = {123.675, 116.28, 103.53};
inline constexpr std::array<double, 3> kImageNetDeviation = {58.395, 57.12, 57.375};

/// A network of unknown origin is taken for the first family whose outputs it has.
inline constexpr std::array<Family, 4> kFamilies = {{
    {"rtmpose", Family::Coding::kSimcc, kImageNetMean, kImageNetDeviation},
    {"vitpose", Family::Coding::kUnbiasedHeatmap, kImageNetMean, kImageNetDeviation},
    {"hrnet", Family::Coding::kHeatmap, kImageNetMean, kImageNetDeviation},
    // Qualcomm's export normalises inside the graph.
    {"hrnet-qualcomm", Family::Coding::kHeatmap, {0, 0, 0}, {255, 255, 255}},
}};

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

  [[nodiscard]] cv::Size input_size() const { return input_size_; }

  /// Of a file that `tracker tune` wrote.
  [[nodiscard]] const std::optional<TuningCard>& card() const { return card_; }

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
  std::optional<TuningCard> card_;
  cv::Size input_size_;
  Family family_;
  std::vector<Joint> joints_;
  std::vector<Point> bias_;  // Of each of those, or empty.
};

}  // namespace kinfant::tracking
