#include "methods/neural/input_scaling.h"

#include <algorithm>
#include <cmath>

namespace kinfant::methods {

void PeriodicMoments::add(std::span<const float> input, double weight) {
  for (; !input.empty(); input = input.subspan(counts_.size())) {
    for (std::size_t i = 0; i < counts_.size(); ++i) {
      if (std::isfinite(input[i])) {
        counts_[i] += weight;
        sums_[i] += weight * input[i];
        squares_[i] += weight * input[i] * input[i];
      }
    }
  }
}

std::vector<float> PeriodicMoments::means() const {
  std::vector<float> means(counts_.size());
  for (std::size_t i = 0; i < means.size(); ++i) {
    means[i] = counts_[i] > 0 ? sums_[i] / counts_[i] : 0;
  }
  return means;
}

std::vector<float> PeriodicMoments::deviations() const {
  std::vector<float> deviations(counts_.size());
  for (std::size_t i = 0; i < deviations.size(); ++i) {
    const double variance = (squares_[i] - sums_[i] * sums_[i] / counts_[i]) / counts_[i];
    deviations[i] = variance > 0 ? std::sqrt(variance) : 0;
  }
  return deviations;
}

std::vector<float> InputScaling::apply(std::vector<float> input) const {
  const auto repeat = [&input](const std::vector<float>& period, const auto& change) {
    for (auto value = input.begin(); value != input.end();) {
      value = std::transform(period.begin(), period.end(), value, value, change);
    }
  };
  repeat(offsets, [](float offset, float value) { return value - offset; });
  repeat(scales, [](float scale, float value) { return value / scale; });
  return input;
}

std::vector<float> as_scales(std::vector<float> deviations) {
  constexpr float kLeastScale = 1e-6F;  // Above the rounding of a position in trunk lengths.
  const float floor = std::max(std::ranges::max(deviations) / 100, kLeastScale);
  for (float& deviation : deviations) {
    deviation = std::max(deviation, floor);
  }
  return deviations;
}

void add_scaling(const InputScaling& scaling, NamedArrays& arrays) {
  arrays.add("input.offsets", scaling.offsets);
  arrays.add("input.scales", scaling.scales);
}

InputScaling read_scaling(const NamedArrays& arrays, int input_size) {
  const auto read = [&](std::string_view name) {
    const std::span values = arrays.get<float>(name, {NamedArrays::kAny});
    if (values.empty() || input_size % values.size() != 0) {
      throw input_error("the array '{}' does not fit the network's input", name);
    }
    return std::vector(values.begin(), values.end());
  };
  InputScaling scaling{read("input.offsets"), read("input.scales")};
  if (std::ranges::min(scaling.scales) <= 0) {
    throw input_error("the array 'input.scales' is not all positive");
  }
  return scaling;
}

}  // namespace kinfant::methods
