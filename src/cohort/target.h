#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/cohort.h"

namespace kinfant::cohort {

/// Each recording's text in one of the cohort's `columns`, or in `infant`, `family`, `site` or
/// `age_days`. Names match as `column_key` has it. Throws InputError, listing the columns, if
/// there is none of that name.
///
/// "COLUMN:high=a,b/low=c/=d" gives `high` for the values a and b, `low` for c, and nothing for d.
/// It throws unless that names each of the column's values once.
[[nodiscard]] std::vector<std::string> column_values(const Cohort& cohort, std::string_view column);

/// Sorts values into classes. Letter case and spacing make no class of their own, nor does the
/// spelling of a number ("1", "1.0"); a class is spelt as where it first occurs. An empty value,
/// NA, N/A, NaN and NULL are unlabelled.
[[nodiscard]] Target make_target(std::string name, const std::vector<std::string>& values);

/// `make_target` of `column_values`. Failed and unassessable recordings keep their labels.
[[nodiscard]] Target make_target(const Cohort& cohort, std::string_view column);

/// The index of the class that `value` would fall into.
[[nodiscard]] std::optional<int> find_class(const Target& target, std::string_view value);

}  // namespace kinfant::cohort
