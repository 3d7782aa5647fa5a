#pragma once

#include "deep_learning/backbone/convolution.h"

// The layers that treat each channel by itself. They work in floats.

namespace kinfant::deep_learning {

/// Filters that each read only their own channel, with a stride of 1.
class DepthwiseConvolution {
 public:
  explicit DepthwiseConvolution(const Filters& filters);

  [[nodiscard]] Activations operator()(const Activations& input) const;

 private:
  Activations weights_;
  Activations biases_;
  bool swish_;
};

/// The highest value in a square of odd side around each pixel.
[[nodiscard]] Activations max_pool(const Activations& input, int side);

/// A map of one pixel.
[[nodiscard]] Activations mean_pixel(const Activations& input);

enum class Arithmetic { kAdd, kMultiply };

/// `other` is of the same size, or is one pixel that applies to all.
[[nodiscard]] Activations combined(const Activations& input, Arithmetic how,
                                   const Activations& other);

}  // namespace kinfant::deep_learning
