#pragma once

#include <nlohmann/json_fwd.hpp>

#include "kinfant/screening_model.h"

namespace kinfant::report {

/// What templates/models.html says of it. Null if there is none.
[[nodiscard]] nlohmann::json attention_text(const Attention& attention);

/// What scripts/attention.js draws.
[[nodiscard]] nlohmann::json attention_data(const Attention& attention);

}  // namespace kinfant::report
