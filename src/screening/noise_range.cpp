#include "screening/noise_range.h"

#include <algorithm>
#include <cmath>

#include "numeric/statistics.h"

namespace kinfant::screening {
namespace {

constexpr std::string_view kArrayName = "training.tracking_noise";

}  // namespace

bool NoiseRange::excludes(double noise) const {
  constexpr double kLeastNoise = 0.005;  // About a pixel. Differences below it say nothing.
  const double low = std::max(least, kLeastNoise);
  const double high = std::max(most, kLeastNoise);
  // The measure also rises with how much an infant moves, so one source has a spread of its own.
  constexpr double kMargin = 1.3;
  // The more alike the training noise, the less it takes to pass for small movements.
  constexpr double kLeastMargin = 1.1;
  return noise > high * std::clamp(std::sqrt(high / low), kLeastMargin, kMargin) ||
         std::max(noise, kLeastNoise) < low / kMargin;
}

std::optional<NoiseRange> noise_range(std::span<const double> noises) {
  if (numeric::count_present(noises) == 0) {
    return std::nullopt;
  }
  return NoiseRange{numeric::quantile(noises, 0), numeric::quantile(noises, 1)};
}

void add_noise_range(NoiseRange range, NamedArrays& arrays) {
  arrays.add(std::string(kArrayName), std::vector{range.least, range.most});
}

std::optional<NoiseRange> read_noise_range(const NamedArrays& arrays) {
  if (!arrays.all().contains(kArrayName)) {
    return std::nullopt;
  }
  const std::span ends = arrays.get<double>(kArrayName, {2});
  if (ends[0] < 0 || ends[0] > ends[1]) {
    throw input_error("the array '{}' is no range", kArrayName);
  }
  return NoiseRange{ends[0], ends[1]};
}

}  // namespace kinfant::screening
