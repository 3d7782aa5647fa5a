#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>
#include <string_view>

#include "kinfant/kinematics.h"

namespace kinfant::kinematics {

/// A measure's place in the catalogue, and so in every list of measures. Throws std::logic_error
/// for any other name.
[[nodiscard]] inline std::size_t measure_index(std::string_view name) {
  const std::vector<MeasureInfo>& catalogue = measure_catalogue();
  const auto found = std::ranges::find(catalogue, name, &MeasureInfo::name);
  if (found == catalogue.end()) {
    throw std::logic_error("There is no measure " + std::string(name));
  }
  return found - catalogue.begin();
}

}  // namespace kinfant::kinematics
