#pragma once

#include <array>

#include "numeric/memd/signal.h"

namespace kinfant::numeric {

inline constexpr int kMemdDirections = 64;

/// The unit vectors along which a signal is projected: a Hammersley set, as Rehman and Mandic's
/// program maps it to the sphere. That map leaves every last component positive.
[[nodiscard]] std::array<MemdSample, kMemdDirections> memd_directions();

}  // namespace kinfant::numeric
