#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/poses/pose_input.h"

// Text files with numbers between spaces.

namespace kinfant::formats {

/// Gets the numbers of a line, and "file:line" to start a message.
using NumberLineVisitor = std::function<void(const std::vector<double>&, const std::string&)>;

/// Passes over blank lines. Throws InputError for a word that is no number, and for a line with
/// more numbers than the largest pose has.
void for_each_number_line(const FrameFile& file, const NumberLineVisitor& visit);

/// How many numbers the first line that is not blank has; 0 if it holds anything else.
[[nodiscard]] int first_line_length(std::string_view content);

}  // namespace kinfant::formats
