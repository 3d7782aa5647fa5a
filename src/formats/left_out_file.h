#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "kinfant/finding.h"

namespace kinfant::formats {

/// Lists, beside a poses.csv, the stretches that its measures must leave out.
inline constexpr std::string_view kLeftOutFileName = "left_out.csv";

/// The code of each finding that is read from such a file.
inline constexpr std::string_view kLeftOutCode = "left_out";

/// The columns are start_s, end_s and reason, which is the finding's code. No message is written,
/// and no finding without a stretch. Reading it back gives exactly the same times.
[[nodiscard]] std::string to_left_out_csv(const std::vector<Finding>& findings);

/// The stretches as far as they lie within `duration_s`. Throws InputError.
[[nodiscard]] std::vector<Finding> read_left_out_csv(const std::filesystem::path& path,
                                                     double duration_s);

}  // namespace kinfant::formats
