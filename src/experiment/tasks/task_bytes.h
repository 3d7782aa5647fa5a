#pragma once

#include <string>
#include <string_view>

#include "evaluation/movement_trace.h"
#include "experiment/tasks/task_cache.h"
#include "methods/method.h"

// The pieces of a `TaskCache` as bytes, from which every number comes back exactly.

namespace kinfant::experiment {

/// What must be known of all a study's recordings before a method can be made for them.
struct RecordingSurvey {
  methods::Inputs inputs;
  std::string poses_sha256;
  std::vector<evaluation::MovementTrace> traces;
};

/// For vectors of `RecordingSurvey`, `Features` and double, an optional `WindowLeak`, and
/// `FoldOutcome`.
template <typename Piece>
[[nodiscard]] std::string to_task_bytes(const Piece& piece);

template <typename Piece>
[[nodiscard]] Piece from_task_bytes(std::string_view bytes);

/// The piece from the cache, or else from `compute`, which is then kept.
template <typename Compute>
auto stored_or(TaskCache& cache, const TaskId& id, const Compute& compute) {
  using Piece = decltype(compute());
  if (const std::optional<std::string> bytes = cache.find(id)) {
    return from_task_bytes<Piece>(*bytes);
  }
  Piece piece = compute();
  cache.keep(id, to_task_bytes(piece));
  return piece;
}

}  // namespace kinfant::experiment
