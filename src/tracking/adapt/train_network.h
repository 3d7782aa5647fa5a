#pragma once

#include <span>

#include "deep_learning/graph_trainer.h"
#include "tracking/adapt/labelled_look.h"
#include "tracking/network/pose_network.h"

namespace kinfant::tracking {

inline constexpr int kTrainingBatch = 8;

/// Trains the later layers of a SimCC network. All its calls throw InputError if this network
/// cannot be trained.
class NetworkTrainer {
 public:
  /// `model` is the ONNX file of the network, which must outlive this object. `sample` is any
  /// picture that it takes. The result does not depend on the number of threads.
  NetworkTrainer(std::string_view model, const PoseNetwork& network, const cv::Mat& sample,
                 int threads);

  /// Step `step` of `steps`. The learning rate rises to its peak over a tenth of them, and then
  /// falls to nothing.
  void learn(std::span<const LabelledLook> batch, double peak_rate, int step, int steps);

  [[nodiscard]] deep_learning::GraphTrainer& graph() const { return *trainer_; }

 private:
  const PoseNetwork& network_;
  std::vector<Tensor> outputs_;  // For their shapes.
  std::unique_ptr<deep_learning::GraphTrainer> trainer_;
};

struct AdaptOptions {
  int steps = 90;   // For a network of the default's size. A larger one gets fewer.
  int threads = 1;  // The result does not depend on it.
};

/// Trains a network on the looks of one video, which must not be empty, and gives the
/// arrays that changed. `model` is the network's ONNX file. The work is seeded, and does not grow
/// with the number of looks. Throws InputError if this network cannot be trained.
[[nodiscard]] deep_learning::GraphArrays train_network(std::string_view model,
                                                       const PoseNetwork& network,
                                                       std::span<const LabelledLook> looks,
                                                       const AdaptOptions& options,
                                                       const Progress& progress);

}  // namespace kinfant::tracking
