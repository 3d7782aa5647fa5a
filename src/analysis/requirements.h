#pragma once

#include <string_view>

#include "kinfant/skeleton.h"

namespace kinfant::analysis {

/// Throws InputError unless it is a number of seconds.
void check_min_usable(double min_usable_s);

/// Throws InputError, starting with `input`, unless the analysis has the joints that it needs.
void require_limb_joints(const Skeleton& skeleton, std::string_view input);

}  // namespace kinfant::analysis
