#pragma once

#include <span>
#include <vector>

#include "deep_learning/architecture.h"

// What an input would be in another class. A score is explained by how the input differs from that.

namespace kinfant::methods {

/// What a class's mean is taken of, to stand for the class.
enum class Contrast {
  /// The values themselves, which suits spectra.
  kValues,
  /// The logarithm of each joint's and channel's deviation over the steps. This suits clips, whose
  /// mean would be an infant who lies quite still.
  kSpreads,
};

[[nodiscard]] int summary_size(Contrast contrast, const deep_learning::Architecture& network);

/// Of an unscaled input. It has `size` values, as `summary_size` gives it.
[[nodiscard]] std::vector<float> summary_of(Contrast contrast, std::span<const float> input,
                                            int size);

/// The input, changed to have this summary. A clip keeps its posture and its movements' course.
[[nodiscard]] std::vector<float> with_summary(Contrast contrast, std::vector<float> input,
                                              std::span<const float> summary);

}  // namespace kinfant::methods
