#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

// Whether the times in another tool's file are the video's. Many scripts store the computer's clock
// as they process each frame, which says how fast the computer is and nothing of the infant.

namespace kinfant::formats {

/// What scripts call their times, as `column_key` gives it.
inline constexpr std::array<std::string_view, 8> kWordsForTime = {
    "time_s", "time_ms", "timestamp_ms", "time", "timestamp", "timestamp_s", "times", "timestamps"};

struct VideoClock {
  double ticks_per_s = 1;
  double step = 1;  // The usual one from frame to frame, in ticks.
};

/// Whether a first time is too late to lie within any recording, as a date's is.
[[nodiscard]] bool is_calendar_time(double time_s);

/// Judges the rising times of a file's first frames, which stand under the name `key`. Nothing if
/// they are a computer's: they start at a calendar time, or drift as no camera's frames do.
[[nodiscard]] std::optional<VideoClock> video_clock(std::string_view key,
                                                    std::span<const double> ticks);

}  // namespace kinfant::formats
