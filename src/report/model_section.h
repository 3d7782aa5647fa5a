#pragma once

#include <nlohmann/json_fwd.hpp>

#include <vector>

#include "kinfant/screening_model.h"

namespace kinfant::report {

/// What templates/models.html shows.
[[nodiscard]] nlohmann::json models_text(const std::vector<ModelOutput>& outputs);

/// What scripts/models.js draws.
[[nodiscard]] nlohmann::json models_data(const std::vector<ModelOutput>& outputs);

}  // namespace kinfant::report
