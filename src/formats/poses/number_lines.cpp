#include "formats/poses/number_lines.h"

#include <charconv>

#include "core/error.h"
#include "formats/poses/detections.h"
#include "formats/text.h"

namespace kinfant::formats {
namespace {

constexpr std::size_t kMaxNumbers = 4 * kMaxPointsPerPose;

std::string_view take_until(std::string_view& rest, std::string_view ends) {
  const std::string_view taken = rest.substr(0, rest.find_first_of(ends));
  rest.remove_prefix(taken.size());
  rest.remove_prefix(rest.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest.size()));
  return taken;
}

std::vector<double> numbers_in(std::string_view line, const std::string& where) {
  std::vector<double> numbers;
  while (!(line = trim(line)).empty()) {
    const std::string_view word = take_until(line, " \t");
    double number = 0;
    const auto [end, error] = std::from_chars(word.begin(), word.end(), number);
    if (error != std::errc() || end != word.end()) {
      throw input_error("{}: '{}' is not a number with a decimal point.", where, excerpt(word));
    }
    if (numbers.size() == kMaxNumbers) {
      throw input_error("{}: has more than {} numbers, which is the limit.", where, kMaxNumbers);
    }
    numbers.push_back(number);
  }
  return numbers;
}

}  // namespace

void for_each_number_line(const FrameFile& file, const NumberLineVisitor& visit) {
  const std::string content = read_frame_file(file);
  std::string_view rest = without_byte_order_mark(content, file.path.string());
  for (int number = 1; !rest.empty(); ++number) {
    if (const std::string_view line = trim(take_until(rest, "\r\n")); !line.empty()) {
      const std::string where = fmt::format("{}:{}", file.path.string(), number);
      visit(numbers_in(line, where), where);
    }
  }
}

int first_line_length(std::string_view content) try {
  content = trim(without_byte_order_mark(content, ""));
  return static_cast<int>(numbers_in(take_until(content, "\r\n"), "").size());
} catch (const InputError&) {
  return 0;
}

}  // namespace kinfant::formats
