#pragma once

#include <string>
#include <string_view>

namespace kinfant::cohort {

/// The `label_key`, but also the same for full-width letters, for accents that are stored apart
/// from their letters, and with a full stop at the end. It tells what a user means to be one name.
/// Stored keys are `label_key`s, which must not change.
[[nodiscard]] std::string loose_key(std::string_view text);

}  // namespace kinfant::cohort
