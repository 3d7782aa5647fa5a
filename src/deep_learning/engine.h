#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "deep_learning/architecture.h"

// All that passes between the program and the module that holds libtorch. Inputs are one or more
// of `Architecture::input_size`, end to end. Each call computes on its own thread unless it is
// given more, so that no result depends on how many there are.

namespace kinfant::deep_learning {

/// Each member holds the values of one input after another.
struct NetworkOutput {
  std::vector<float> logits;
  std::vector<float> embeddings;  // What the last layer sees.
  /// FAIGCN's is joints x pairs of bins, each joint's adding up to 1. TransCP-Net's is what each
  /// frame receives in the last temporal layer, adding up to 1. Empty without such a layer.
  std::vector<float> attention;
};

struct TrainingBatch {
  std::vector<float> inputs;
  std::vector<std::int64_t> labels;
  std::vector<float> weights;  // Of each input's cross-entropy.
};

struct StepOptions {
  int number = 1;  // Counted from 1 over the whole training.
  double learning_rate = 0;
  double weight_decay = 0;
  bool decoupled_decay = false;  // AdamW in place of Adam.
  double dropout = 0;
  std::uint64_t seed = 0;  // With `number`, it decides what is dropped.
  int threads = 1;
};

/// As they were before the step.
struct StepOutcome {
  double loss = 0;  // The mean over the batch.
  std::vector<float> logits;
};

/// A network with its weights. The const functions may be called from several threads at once.
class TorchNetwork {
 public:
  virtual ~TorchNetwork() = default;

  [[nodiscard]] virtual NetworkOutput predict(std::span<const float> inputs) const = 0;

  /// What training adds to each input's cross-entropy. Empty if it adds nothing.
  [[nodiscard]] virtual std::vector<float> penalties(std::span<const float> inputs) const = 0;

  /// The gradient of the log-odds of a class with respect to each input.
  [[nodiscard]] virtual std::vector<float> input_gradients(std::span<const float> inputs,
                                                           int label) const = 0;

  virtual StepOutcome step(const TrainingBatch& batch, const StepOptions& options) = 0;

  /// Moves the batch norms' means and variances `share` of the way to those of these inputs.
  virtual void measure_norms(std::span<const float> inputs, double share) = 0;

  /// The weights and then, if it has taken a step, Adam's two moments of each.
  [[nodiscard]] virtual std::vector<float> state() const = 0;
};

class TorchEngine {
 public:
  virtual ~TorchEngine() = default;

  [[nodiscard]] virtual bool has_cuda() const = 0;

  /// `specs` are the architecture's, and `state` is as `TorchNetwork::state` gives it.
  [[nodiscard]] virtual std::unique_ptr<TorchNetwork> make(const Architecture& architecture,
                                                           std::vector<WeightSpec> specs,
                                                           std::span<const float> state,
                                                           bool on_cuda) const = 0;
};

}  // namespace kinfant::deep_learning

/// The module's one symbol. Its number rises with any change to this file or to architecture.h, so
/// that a module of another version is refused.
extern "C" [[gnu::visibility("default")]] const kinfant::deep_learning::TorchEngine*
kinfant_torch_engine_2();
