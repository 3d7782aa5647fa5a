#pragma once

#include <string>

#include "ratings/rating.h"

namespace kinfant::study {

/// The code of the finding that leaves a rater's mark out of the measures, as "marked_crying".
[[nodiscard]] inline std::string marked_code(ratings::RaterMarkKind kind) {
  return "marked_" + std::string(ratings::rater_mark_name(kind));
}

}  // namespace kinfant::study
