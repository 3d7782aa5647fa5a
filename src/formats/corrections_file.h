#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kinfant/track_correction.h"

namespace kinfant::formats {

/// `name` stands for the file in messages. Throws InputError, naming the row.
[[nodiscard]] std::vector<TrackCorrection> parse_corrections(std::string_view bytes,
                                                             const std::string& name);

[[nodiscard]] std::string to_corrections_csv(std::span<const TrackCorrection> corrections);

}  // namespace kinfant::formats
