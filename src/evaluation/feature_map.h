#pragma once

#include <array>
#include <string>
#include <vector>

namespace kinfant::evaluation {

/// What one fitted network's last layer sees of an infant.
struct EmbeddedInfant {
  std::string infant;
  int label = 0;
  bool held_out = false;
  std::vector<double> embedding;
};

struct MappedInfant {
  std::string infant;
  int label = 0;
  bool held_out = false;
  double x = 0;
  double y = 0;
};

/// One model's learned features in two dimensions. Another model's map has other axes.
struct FeatureMap {
  std::vector<MappedInfant> infants;
  std::array<double, 2> variance_shares{};  // Of the training infants, along x and y.
};

/// The axes are the principal components of the training infants alone, of which there must be two,
/// so that no held-out infant has a say in them. The later classes lie to the right, and up.
[[nodiscard]] FeatureMap map_features(std::vector<EmbeddedInfant> infants);

}  // namespace kinfant::evaluation
