#pragma once

#include <span>

#include "tracking/dpm/hog.h"
#include "tracking/dpm/score_maps.h"

namespace kinfant::tracking {

/// Each filter's score wherever its template fits, by the template's top left cell (equation 1 of
/// Khan et al. 2018).
///
/// `filters` holds `kTemplateSize` weights for each, in the order of `Hog::window`. Only the maps
/// of those that `wanted` lists are filled in.
[[nodiscard]] ScoreMaps filter_responses(const Hog& hog, std::span<const float> filters,
                                         std::span<const int> wanted, int margin);

}  // namespace kinfant::tracking
