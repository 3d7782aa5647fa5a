#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "kinfant/kinematics.h"

namespace kinfant {

/// Centile charts by age, as `kinfant reference` writes them.
struct Reference;

/// Throws InputError if the file is no reference, is damaged or is of a newer format.
[[nodiscard]] KINFANT_API std::shared_ptr<const Reference> read_reference(
    const std::filesystem::path& path);

/// Where one measure lies among the reference's infants of the same age.
struct Centile {
  std::string measure;
  std::optional<double> value;                 // From 0 to 100.
  std::optional<ConfidenceInterval> interval;  // The centiles of the ends of the measure's own.
  std::string withheld;                        // Why a measure that has a value has no centile.
};

/// How far a recording's measures, taken together, lie from the middle of their charts.
struct Deviation {
  double rms_z = 0;    // The root mean square of their z-scores: about 1 for a typical infant.
  double centile = 0;  // Of `rms_z`, among the reference's infants, each held out.
  int measures = 0;    // How many have a centile.
  int outside = 0;     // How many of those lie below the 5th or above the 95th.
  double expected_outside = 0;  // On average, in an infant like those of the reference.
  double usual_outside = 0;     // The most, in 95% of such infants.
};

/// A recording's place on the charts of a reference.
struct ChartPlacement {
  std::shared_ptr<const Reference> reference;
  std::string withheld;                // Why there is no centile at all, or empty.
  std::vector<Centile> centiles;       // The whole catalogue, in its order.
  std::optional<Deviation> deviation;  // Only if most of the charts give a centile.
};

}  // namespace kinfant
