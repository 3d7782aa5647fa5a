#pragma once

#include <filesystem>
#include <string_view>

#include "core/cohort.h"

namespace kinfant::study {

struct StudyState;

/// Throws InputError if the study has yet to take up what was entered in review.
void require_current(const StudyState& state, const std::filesystem::path& study);

/// `read_study`, for learning or judging the column `target`.
///
/// Also throws InputError if the study has yet to take up what was entered in review, if it mixes
/// revisions of the tracker, if a withdrawal was cut off, if it was made from a folder, or if the
/// target is a column of ratings with the categories of both periods.
[[nodiscard]] Cohort read_current_study(const std::filesystem::path& study,
                                        std::string_view target);

}  // namespace kinfant::study
