#pragma once

#include "methods/method.h"

namespace kinfant::methods {

struct BinningCandidate {
  double constant = 1;
  std::unique_ptr<Learner> method;
};

/// A method that fits the candidate with the least class-balanced log loss in a cross-validation of
/// the training infants, and stores its constant. The candidates all extract the same features.
[[nodiscard]] std::unique_ptr<Learner> search_binning(std::vector<BinningCandidate> candidates);

}  // namespace kinfant::methods
