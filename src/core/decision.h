#pragma once

#include <optional>
#include <span>
#include <vector>

namespace kinfant {

/// Platt's map from a score s to a probability: the logistic function of slope * s + intercept.
struct Calibration {
  double slope = 1;
  double intercept = 0;

  [[nodiscard]] double probability(double score) const;

  bool operator==(const Calibration& other) const = default;
};

/// How a model gets from a method's scores to a class. Both members are for two classes only.
struct Decision {
  /// The positive class is chosen if its score, before any calibration, is above this.
  double threshold = 0.5;
  std::optional<Calibration> calibration;

  bool operator==(const Decision& other) const = default;
};

/// The class for a method's scores: by the threshold for two, and else the first of the highest.
[[nodiscard]] int decide(const Decision& decision, std::span<const double> class_scores);

/// The scores as probabilities if there is a calibration, and else as they are.
[[nodiscard]] std::vector<double> calibrated(const Decision& decision,
                                             std::span<const double> class_scores);

}  // namespace kinfant
