#include "methods/neural/contrast.h"

#include <algorithm>
#include <cmath>

#include "methods/neural/input_scaling.h"

namespace kinfant::methods {

int summary_size(Contrast contrast, const deep_learning::Architecture& network) {
  return contrast == Contrast::kValues ? network.input_size() : network.joints * network.channels;
}

std::vector<float> summary_of(Contrast contrast, std::span<const float> input, int size) {
  if (contrast == Contrast::kValues) {
    return {input.begin(), input.end()};
  }
  constexpr float kLeastSpread = 1e-6F;  // Above the rounding of a position in trunk lengths.
  PeriodicMoments moments(size);
  moments.add(input, 1);
  std::vector<float> spreads = moments.deviations();
  for (float& spread : spreads) {
    spread = std::log(std::max(spread, kLeastSpread));
  }
  return spreads;
}

std::vector<float> with_summary(Contrast contrast, std::vector<float> input,
                                std::span<const float> summary) {
  if (contrast == Contrast::kValues) {
    return {summary.begin(), summary.end()};
  }
  const int size = static_cast<int>(summary.size());
  const std::vector<float> own = summary_of(contrast, input, size);
  PeriodicMoments moments(size);
  moments.add(input, 1);
  const std::vector<float> means = moments.means();
  for (std::size_t i = 0; i < input.size(); ++i) {
    const std::size_t place = i % size;
    input[i] = means[place] + (input[i] - means[place]) * std::exp(summary[place] - own[place]);
  }
  return input;
}

}  // namespace kinfant::methods
