#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "core/progress.h"
#include "deep_learning/engine.h"
#include "deep_learning/random_draws.h"

namespace kinfant::deep_learning {

/// All that a training needs to go on.
struct Checkpoint {
  int steps_done = 0;
  std::vector<double> curve;  // Loss and accuracy of each epoch, as far as they are added up.
  std::vector<float> state;   // From `TorchNetwork::state`.
};

/// Whole or not at all. Throws InputError if it cannot.
void write_checkpoint(const std::filesystem::path& path, const Checkpoint& checkpoint);

/// Nothing if the file is absent, damaged, or not of these sizes: the training then starts anew.
[[nodiscard]] std::optional<Checkpoint> read_checkpoint(const std::filesystem::path& path,
                                                        std::size_t curve_size,
                                                        std::size_t state_size);

/// The numbers as they lie in memory.
template <typename T>
[[nodiscard]] std::string_view bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

struct TrainingSchedule {
  int epochs = 1;
  int draws = 1;       // Inputs from each recording in an epoch.
  int batch_size = 1;  // The most: an epoch's batches are as equal as can be.
  double learning_rate = 0;
  int decay_epochs = 0;  // The rate falls to a tenth after so many, or with 0 along half a cosine.
  double weight_decay = 0;
  bool decoupled_decay = false;
  double dropout = 0;

  [[nodiscard]] double rate_in(int epoch) const;
};

/// The recordings to learn from.
struct TrainingSet {
  std::vector<int> labels;
  std::vector<double> weights;  // Their mean is 1, and each class's add up to the same.
  /// One input from a recording, by its place.
  std::function<std::vector<float>(int recording, RandomDraws& random)> draw;
};

struct TrainingOptions {
  std::uint64_t seed = 0;
  int threads = 1;
  bool on_cuda = false;
  /// A file for this very training, which it goes on from. It is written now and then, at an
  /// interruption and at the end, and is left for the caller to remove. Empty to keep none.
  std::filesystem::path checkpoint;
  Progress progress;
};

struct TrainedNetwork {
  std::vector<float> weights;  // In the order of `weight_specs`.
  std::vector<double> curve;   // For each epoch, the mean loss and the balanced accuracy.
};

[[nodiscard]] std::vector<float> initial_weights(std::span<const WeightSpec> specs,
                                                 std::uint64_t seed);

/// Trains for all the epochs and gives the last weights, so no held-out infant picks an epoch. On
/// the CPU they depend neither on the threads nor on interruptions.
///
/// Throws InputError if the training diverges, or if the module or the device is missing.
[[nodiscard]] TrainedNetwork train_network(const Architecture& architecture,
                                           const TrainingSchedule& schedule, const TrainingSet& set,
                                           const TrainingOptions& options);

}  // namespace kinfant::deep_learning
