#pragma once

#include <optional>
#include <string>

namespace kinfant {

/// A stretch of a recording, from `start_s` up to but not including `end_s`.
struct Stretch {
  double start_s = 0;
  double end_s = 0;

  [[nodiscard]] double duration_s() const { return end_s - start_s; }
  [[nodiscard]] bool contains(double time_s) const { return time_s >= start_s && time_s < end_s; }
};

/// Why a stretch, a joint or the whole recording was left out, or should be read with care.
struct Finding {
  std::string code;     // Stable, in snake_case; docs/reference/quality.md lists them.
  std::string message;  // What was seen, then what to do about it, in plain words.
  std::optional<Stretch> stretch;
};

}  // namespace kinfant
