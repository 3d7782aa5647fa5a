#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "deep_learning/backbone/activations.h"

namespace kinfant::deep_learning {

/// A convolution with a square kernel of odd side, padded with zeros by half of that.
struct Filters {
  int outputs = 0;  // Channels.
  int inputs = 0;   // The channels that each output reads.
  int side = 1;
  int stride = 1;
  std::span<const float> weights;  // Outputs x inputs x side x side.
  std::span<const float> biases;   // One for each output, or none.
  bool swish = false;              // Whether that activation follows.
  /// Whether filters of side 1 take the input's mean pixel out first, and work it in floats.
  bool centred = false;
};

/// Works in 16-bit integers, of which a processor multiplies twice as many at once as of floats.
///
/// Each filter, and each input as it comes, is scaled as far up as the Cauchy-Schwarz inequality
/// allows without an output leaving 32 bits. So it needs no calibration, and cannot overflow.
class Convolution {
 public:
  static constexpr std::int64_t kMaxFilterSize = 1 << 18;

  explicit Convolution(const Filters& filters);

  /// All NaN if the input is not finite.
  [[nodiscard]] Activations operator()(const Activations& input) const;

  struct Packed {
    int outputs;
    int side;
    int stride;
    bool swish;
    int pairs;  // Of weights, in one row of a filter. An odd row ends with a 0.
    /// Block of outputs x row x pair x output in the block x 2.
    hwy::AlignedVector<std::int16_t> weights;
    std::vector<float> steps;  // For each output, the weight that 1 stands for.
    std::vector<float> biases;
    std::vector<float> pointwise;  // The weights in floats, input by input, if they are centred.

    /// Whether each filter is in Winograd's form, as 16 rows of one pixel.
    [[nodiscard]] bool winograd() const { return side == 3 && stride == 1; }
  };

 private:
  Packed packed_;
};

}  // namespace kinfant::deep_learning
