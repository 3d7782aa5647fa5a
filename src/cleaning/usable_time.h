#pragma once

#include <span>
#include <vector>

#include "cleaning/incident.h"

namespace kinfant::cleaning {

struct UsableTimeOptions {
  double rate_hz = 0;  // At which the infant is usually seen.
  double step_s = 0;   // How long the last frame lasts.
  double min_stretch_s = 0;
  std::vector<Incident> left_out;  // Whatever their frames show.
};

/// The stretches to measure, from each frame's fault.
///
/// Faults brief enough to bridge are overlooked unless they crowd out the sound frames. Longer ones
/// are left out with a margin, since a tracker goes wrong before it is seen to. What is then
/// shorter than `min_stretch_s` is left out too.
[[nodiscard]] std::vector<Stretch> find_usable(std::span<const double> times_s,
                                               std::span<const Fault> faults,
                                               const UsableTimeOptions& options);

/// Divides all time outside `usable` among the faults that explain it.
[[nodiscard]] std::vector<Incident> explain_unusable(std::span<const double> times_s,
                                                     std::span<const Fault> faults,
                                                     std::span<const Stretch> usable,
                                                     const UsableTimeOptions& options);

}  // namespace kinfant::cleaning
