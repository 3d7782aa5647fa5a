#include "report/wording.h"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "core/words.h"

namespace kinfant::report {

std::string format_duration(double duration_s) {
  constexpr double kTimestampErrorS = 0.001;
  const int tenths = static_cast<int>(10 * (duration_s + kTimestampErrorS));
  const int seconds = tenths / 10;
  const int minutes = seconds / 60;
  if (minutes == 0) {
    return fmt::format("{:g} s", tenths / 10.0);
  }
  if (minutes < 60) {
    return seconds % 60 == 0 ? fmt::format("{} min", minutes)
                             : fmt::format("{} min {} s", minutes, seconds % 60);
  }
  return minutes % 60 == 0 ? fmt::format("{} h", minutes / 60)
                           : fmt::format("{} h {} min", minutes / 60, minutes % 60);
}

std::string format_clock(double time_s) {
  const long tenths = std::lround(10 * time_s);
  return fmt::format("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
}

std::string format_percent(double share) { return fmt::format("{:.0f}%", 100 * share); }

std::string with_minus(std::string number) {
  if (number.starts_with('-')) {
    number.replace(0, 1, number.find_first_of("123456789") == std::string::npos ? "" : "−");
  }
  return number;
}

std::string label_of(std::string_view name) { return capitalised(name_in_words(name)); }

std::string finding_label(std::string_view code) {
  // In their own words, these codes would read as remarks on the child.
  static const std::map<std::string_view, std::string> labels = {
      {"adult_only", "Only an adult seen"},
      {"corrected", "Track corrected"},
      {"cut", "Cut in the video"},
      {"implausible_bone_lengths", "Tracking jumped"},
      {"implausible_proportions", "Tracking went astray"},
      {"joints_out_of_view", "Joints not seen"},
      {"lost_in_movement", "Tracking lost in movement"},
      {"no_infant", "Infant not seen"},
      {"no_movement", "No movement tracked"},
      {"side_swap", "Sides mixed up"},
      {"too_short", "Too little usable time"},
  };
  return labels.contains(code) ? labels.at(code) : label_of(code);
}

}  // namespace kinfant::report
