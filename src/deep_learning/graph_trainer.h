#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

// All that passes between the program and the module that holds libtorch, to train a pose network
// that is given as an ONNX graph.

namespace kinfant::deep_learning {

struct GraphNode {
  std::string operation;
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
  std::map<std::string, std::vector<std::int64_t>> integers;  // Its attributes.
  std::map<std::string, double> reals;
};

struct GraphArray {
  std::vector<std::int64_t> shape;
  std::vector<float> reals;  // One of the two is empty.
  std::vector<std::int64_t> integers;
  bool learned = false;
};

using GraphArrays = std::map<std::string, GraphArray>;

struct Graph {
  std::vector<GraphNode> nodes;  // Each after those that it reads.
  GraphArrays arrays;
  std::string input;
  std::vector<std::string> outputs;  // Each of batch x joints x bins.
};

struct PoseExample {
  std::vector<float> image;                 // 3 x height x width.
  std::vector<std::vector<float>> targets;  // For each output, the logits that it should give.
  std::vector<float> weights;               // Of each joint's loss.
};

struct GraphTraining {
  int height = 0;  // Of the images.
  int width = 0;
  double sharpness = 1;  // What the logits are multiplied by before the softmax.
  int threads = 1;       // The result does not depend on it.
};

/// Its functions throw std::exception for an operation that they do not know or cannot do.
class GraphTrainer {
 public:
  virtual ~GraphTrainer() = default;

  /// Each output for one image.
  [[nodiscard]] virtual std::vector<std::vector<float>> predict(
      std::span<const float> image) const = 0;

  /// One step of Adam on the cross-entropy between the distributions of targets and outputs.
  virtual void step(std::span<const PoseExample> batch, double learning_rate) = 0;

  /// The arrays that it learns, as they are now.
  [[nodiscard]] virtual GraphArrays learned() const = 0;

  /// All that steps change. A trainer of the same graph that is given it goes on exactly alike.
  [[nodiscard]] virtual std::vector<float> state() const = 0;
  virtual void restore(std::span<const float> state) = 0;
};

}  // namespace kinfant::deep_learning

/// The caller owns the result. The name's number rises with any change to this file.
extern "C" [[gnu::visibility("default")]] kinfant::deep_learning::GraphTrainer*
kinfant_graph_trainer_2(const kinfant::deep_learning::Graph& graph,
                        const kinfant::deep_learning::GraphTraining& training);
