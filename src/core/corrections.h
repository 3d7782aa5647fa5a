#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kinfant/track_correction.h"

namespace kinfant {

inline constexpr int kMaxCorrections = 200'000;

/// Of the setting that counts a recording's corrections, and of the finding that tells of them.
inline constexpr const char* kCorrectionsSetting = "corrections";
inline constexpr const char* kCorrectedCode = "corrected";

/// "place", "hide" or "swap".
[[nodiscard]] std::string_view kind_name(TrackCorrection::Kind kind);
[[nodiscard]] std::optional<TrackCorrection::Kind> correction_kind_named(std::string_view name);

/// To start a message about it.
[[nodiscard]] std::string where_is(const TrackCorrection& correction);

/// Throws InputError for one that means nothing in any recording, and for too many.
void check_corrections(std::span<const TrackCorrection> corrections);

/// Throws InputError for a place that lies well outside a picture of this size.
void check_places(std::span<const TrackCorrection> corrections, Point picture_size);

/// The same corrections for the mirror image of a picture of this width.
[[nodiscard]] std::vector<TrackCorrection> flipped(std::vector<TrackCorrection> corrections,
                                                   double width_px);

}  // namespace kinfant
