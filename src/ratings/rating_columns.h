#pragma once

#include <string>
#include <vector>

#include "cohort/study_entry.h"
#include "ratings/rating_store.h"

namespace kinfant::ratings {

/// The category that was saved as the consensus, or else the one that two or more raters all give;
/// empty if there is neither.
[[nodiscard]] std::string consensus_category(const RecordingRatings& ratings);

/// The columns of the consensus and of each rater, for the recordings with these keys, or none if
/// none of them is rated. A column that is named like one of `taken` gets "review_" in front.
[[nodiscard]] std::vector<cohort::RatingColumn> rating_columns(
    const StudyRatings& ratings, const std::vector<std::string>& keys,
    const std::vector<std::string>& taken);

}  // namespace kinfant::ratings
