#pragma once

#include <nlohmann/json.hpp>

#include "kinfant/model_card.h"

// The header of a model file. The readers throw InputError with a clause that says what is wrong,
// or nlohmann::json::exception for a key that is missing or of the wrong type.

namespace kinfant::formats {

[[nodiscard]] nlohmann::json card_to_json(const ModelCard& card);

[[nodiscard]] ModelCard card_from_json(const nlohmann::json& json);

}  // namespace kinfant::formats
