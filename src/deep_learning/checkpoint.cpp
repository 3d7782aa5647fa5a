#include "deep_learning/checkpoint.h"

#include <cstring>

#include "system/checksummed_file.h"

// A file holds the step count, the curve and the state, then the SHA-256 of those.

namespace kinfant::deep_learning {

void write_checkpoint(const std::filesystem::path& path, const Checkpoint& checkpoint) {
  std::string bytes(bytes_of(std::vector{checkpoint.steps_done}));
  bytes += bytes_of(checkpoint.curve);
  bytes += bytes_of(checkpoint.state);
  system::write_checksummed_file(path, bytes);
}

std::optional<Checkpoint> read_checkpoint(const std::filesystem::path& path, std::size_t curve_size,
                                          std::size_t state_size) {
  const std::size_t curve_bytes = curve_size * sizeof(double);
  const std::size_t state_bytes = state_size * sizeof(float);
  const std::optional<std::string> bytes = system::read_checksummed_file(path);
  if (!bytes || bytes->size() != sizeof(int) + curve_bytes + state_bytes) {
    return std::nullopt;
  }
  Checkpoint checkpoint{.curve = std::vector<double>(curve_size),
                        .state = std::vector<float>(state_size)};
  std::memcpy(&checkpoint.steps_done, bytes->data(), sizeof(int));
  std::memcpy(checkpoint.curve.data(), bytes->data() + sizeof(int), curve_bytes);
  std::memcpy(checkpoint.state.data(), bytes->data() + sizeof(int) + curve_bytes, state_bytes);
  return checkpoint;
}

}  // namespace kinfant::deep_learning
