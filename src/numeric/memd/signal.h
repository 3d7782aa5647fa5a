#pragma once

#include <array>

namespace kinfant::numeric {

/// Fixed, so that a sample is a whole number of vector registers.
inline constexpr int kMemdChannels = 12;

/// Every channel's value at one time. Aligned, so that no vector straddles two cache lines.
struct alignas(32) MemdSample : std::array<double, kMemdChannels> {};

}  // namespace kinfant::numeric
