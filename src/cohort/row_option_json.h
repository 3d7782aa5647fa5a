#pragma once

#include <nlohmann/json.hpp>

#include "cohort/study_entry.h"

namespace kinfant::cohort {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RowOption, role, column, value)

}  // namespace kinfant::cohort
