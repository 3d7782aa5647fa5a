#pragma once

// The statuses that the program exits with, besides 0.

namespace kinfant {

inline constexpr int kExitOurFault = 1;
inline constexpr int kExitBadInput = 2;
inline constexpr int kExitSomeFailed = 3;
inline constexpr int kExitInterrupted = 130;

}  // namespace kinfant
