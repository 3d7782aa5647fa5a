#pragma once

#include <nlohmann/json_fwd.hpp>

#include "core/tracker_identity.h"

// A tracker as a model's card, a study's row and a result's provenance hold it: under the keys
// `tracker`, `weights_sha256` and `tracker_revision`.

namespace kinfant::formats {

[[nodiscard]] nlohmann::json tracker_to_json(const TrackerIdentity& tracker);

/// `simulated` is what the same file says of the poses. Throws InputError or a JSON exception.
[[nodiscard]] TrackerIdentity tracker_from_json(const nlohmann::json& object, bool simulated);

}  // namespace kinfant::formats
