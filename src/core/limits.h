#pragma once

#include <cstdint>

// What Kinfant accepts. Anything larger is refused with an InputError.

namespace kinfant {

inline constexpr double kMaxDurationS = 2 * 60 * 60;
inline constexpr int kMaxFrames = 500'000;
inline constexpr int kMaxPictureSide = 4096;
inline constexpr std::uintmax_t kMaxVideoBytes = 64ULL << 30;
inline constexpr std::uintmax_t kMaxImageBytes = 128ULL << 20;
inline constexpr std::uintmax_t kMaxPoseFileBytes = 1ULL << 30;

}  // namespace kinfant
