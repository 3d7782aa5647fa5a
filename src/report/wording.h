#pragma once

#include <string>
#include <string_view>

// Numbers and names as a reader sees them.

namespace kinfant::report {

/// "9.9 s", "2 min 41 s" or "1 h 5 min". Rounds down, so that a time which falls short of a
/// minimum never reads as reaching it.
[[nodiscard]] std::string format_duration(double duration_s);

/// A moment of a recording as minutes and seconds, to a tenth: "2:41.5".
[[nodiscard]] std::string format_clock(double time_s);

/// 0.874 as "87%".
[[nodiscard]] std::string format_percent(double share);

/// A formatted number with a true minus sign for its hyphen, or with none if it reads as zero.
[[nodiscard]] std::string with_minus(std::string number);

/// "left_wrist" as "Left wrist".
[[nodiscard]] std::string label_of(std::string_view name);

/// A heading for the findings with this code.
[[nodiscard]] std::string finding_label(std::string_view code);

}  // namespace kinfant::report
