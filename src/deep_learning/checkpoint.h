#pragma once

#include <filesystem>
#include <optional>
#include <vector>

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

}  // namespace kinfant::deep_learning
