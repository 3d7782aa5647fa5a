#include "formats/clock_time.h"

#include <fmt/format.h>

#include <boost/regex.hpp>

namespace kinfant::formats {

std::string clock_as_seconds(const std::string& time) {
  constexpr int kSecondsPerMinute = 60;
  static const boost::regex clock(R"((\d{1,3}):([0-5]\d)(\.\d+)?)");
  if (boost::smatch part; regex_match(time, part, clock)) {
    return fmt::format("{}{}", std::stoi(part[1]) * kSecondsPerMinute + std::stoi(part[2]),
                       part.str(3));
  }
  return time;
}

}  // namespace kinfant::formats
