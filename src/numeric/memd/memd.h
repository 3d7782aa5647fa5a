#pragma once

#include <span>
#include <vector>

#include "numeric/memd/signal.h"

namespace kinfant::numeric {

struct MemdOptions {
  int max_modes = 64;
};

struct MemdResult {
  std::vector<std::vector<MemdSample>> modes;  // The fastest first.
  std::vector<MemdSample> remainder;           // What the modes leave of the signal.
  int envelope_evaluations = 0;
};

/// Multivariate empirical mode decomposition (Rehman and Mandic 2010) of evenly spaced, finite
/// samples, with the rules and defaults of its authors' program.
///
/// Centre the signal first and scale it to about 1: like that program, this takes a projection
/// that lies wholly below 1e-5 for flat. Throws Interrupted once the user has asked to stop.
[[nodiscard]] MemdResult memd(std::span<const MemdSample> signal, const MemdOptions& options = {});

}  // namespace kinfant::numeric
