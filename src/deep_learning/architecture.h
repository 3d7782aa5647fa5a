#pragma once

#include <cstddef>
#include <string>
#include <variant>
#include <vector>

// What a network consists of, without its arithmetic, which is in torch_module/.

namespace kinfant::deep_learning {

struct FaigcnLayers {
  enum class Score { kDot, kCosine, kNone };

  Score score = Score::kDot;     // Of the attention over frequency. Without one, bins are averaged.
  bool joint_attention = false;  // In place of the mean over the joints.
};

struct TranscpLayers {
  enum class Fusion { kTwoWay, kOneWay, kConcatenation };

  int width = 64;
  int feed_forward = 256;
  int temporal_layers = 2;  // May be 0.
  int heads = 8;
  int first_hidden = 64;  // The classifier's two hidden layers.
  int second_hidden = 32;
  bool spatial_attention = true;
  int attention_reach = 0;  // How many frames away a frame may look; 0 for any number.
  Fusion fusion = Fusion::kTwoWay;
  double smoothness_weight = 0.1;
  double diversity_weight = 0.05;
};

struct StGcnLayers {
  int width = 64;  // Of the first four blocks.
};

/// A network whose input is `steps` x `joints` x `channels`. A step is a frame or a frequency bin.
struct Architecture {
  int steps = 0;
  int joints = 0;
  int channels = 0;
  int class_count = 2;
  /// Partitions x joints x joints: the weight with which a row's joint reaches a column's.
  std::vector<float> adjacency;
  std::variant<FaigcnLayers, TranscpLayers, StGcnLayers> layers;

  [[nodiscard]] int input_size() const { return steps * joints * channels; }
};

inline constexpr int kFaigcnKernel = 3;
inline constexpr int kStGcnKernel = 9;
inline constexpr int kStGcnBlocks = 10;

/// The width and the stride double in ST-GCN's fifth and eighth blocks.
[[nodiscard]] constexpr int st_gcn_stride(int block) { return block == 4 || block == 7 ? 2 : 1; }

/// One array of a network. Shapes are PyTorch's: outputs first, then inputs.
struct WeightSpec {
  std::string name;
  std::vector<int> shape;
  double centre = 0;  // It starts out uniform within `spread` of `centre`.
  double spread = 0;
  bool learned = true;  // Or else measured, as a batch norm's mean and variance are.

  [[nodiscard]] std::size_t size() const {
    std::size_t product = 1;
    for (const int side : shape) {
      product *= side;
    }
    return product;
  }
};

/// A network's arrays, in the order in which they lie in its one list of weights.
[[nodiscard]] std::vector<WeightSpec> weight_specs(const Architecture& architecture);

}  // namespace kinfant::deep_learning
