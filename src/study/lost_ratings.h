#pragma once

#include <filesystem>

namespace kinfant::study {

/// Throws InputError if a study's tables hold ratings, or its poses corrections, whose file is
/// gone. A run would write them anew without them, and they may be the last copy.
void require_no_lost_ratings(const std::filesystem::path& study);

}  // namespace kinfant::study
