#pragma once

#include <limits>
#include <optional>

#include "pipeline/recording.h"

namespace kinfant {

/// What the user says of a recording that Kinfant would otherwise decide, or cannot know.
struct Overrules {
  std::optional<double> start_s;
  std::optional<double> end_s;
  std::optional<double> rotate_deg;  // Clockwise, to bring the infant head-up. For videos only.
  bool mirror = false;

  /// What the trim keeps. Without `end_s` it has no end.
  [[nodiscard]] Stretch kept() const {
    return {start_s.value_or(0), end_s.value_or(std::numeric_limits<double>::infinity())};
  }
};

/// Throws InputError for values that mean nothing.
void check_overrules(const Overrules& overrules);

/// Throws InputError if the trim starts past the end of a recording of this length.
void check_start(const Overrules& overrules, double duration_s);

/// Trims and flips the recording. Frames keep their times, and those that are trimmed off, like
/// those in the stretch of any of its findings, become missing: the stored poses then give the same
/// measures again. Throws InputError if the trim leaves nothing.
[[nodiscard]] Recording overrule(Recording recording, const Overrules& overrules);

}  // namespace kinfant
