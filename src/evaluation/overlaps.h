#pragma once

#include <span>
#include <vector>

#include "core/progress.h"
#include "evaluation/movement_trace.h"

namespace kinfant::evaluation {

/// Of `TraceMatch`. docs/reference/training.md gives what different infants and copies reach.
inline constexpr double kOverlapEvidence = 35;

struct TracedRecording {
  int infant = 0;
  std::span<const MovementTrace> traces;
};

/// Two recordings that show the same movement.
struct PoseOverlap {
  int first = 0;  // Their places, the first the lower.
  int second = 0;
  double first_s = 0;  // One moment of it, in each.
  double second_s = 0;
  double evidence = 0;
};

/// The pairs of different infants' recordings that share some seconds of movement, mirrored or not,
/// in the order of their places. Of three or more copies, not every pair need be there.
///
/// Each short window is checked against the one other infant's window that is most like it, so the
/// time grows as n log n with the recordings' total length. Threads never change the result.
[[nodiscard]] std::vector<PoseOverlap> find_overlaps(std::span<const TracedRecording> recordings,
                                                     int threads, const Progress& progress,
                                                     double least_evidence = kOverlapEvidence);

}  // namespace kinfant::evaluation
