#pragma once

#include <span>
#include <vector>

#include "core/named_arrays.h"

namespace kinfant::methods {

/// The mean and the spread of every `period`-th value, which is to say of each joint and channel,
/// or of each channel. Missing values are skipped, and both are 0 where there are only those.
class PeriodicMoments {
 public:
  explicit PeriodicMoments(int period) : counts_(period), sums_(period), squares_(period) {}

  void add(std::span<const float> input, double weight);

  [[nodiscard]] std::vector<float> means() const;
  [[nodiscard]] std::vector<float> deviations() const;

 private:
  std::vector<double> counts_;
  std::vector<double> sums_;
  std::vector<double> squares_;
};

/// How an input is brought to a size that a network learns from. Each member repeats along the
/// input, with a period of its own.
struct InputScaling {
  std::vector<float> offsets;
  std::vector<float> scales;  // Positive.

  [[nodiscard]] std::vector<float> apply(std::vector<float> input) const;
};

/// Deviations as `InputScaling::scales`. None is under a hundredth of the largest, so that what
/// hardly moved in training is not blown up.
[[nodiscard]] std::vector<float> as_scales(std::vector<float> deviations);

void add_scaling(const InputScaling& scaling, NamedArrays& arrays);

/// Throws InputError unless the arrays suit inputs of this size.
[[nodiscard]] InputScaling read_scaling(const NamedArrays& arrays, int input_size);

}  // namespace kinfant::methods
