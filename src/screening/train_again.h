#pragma once

#include <filesystem>
#include <string>

#include "kinfant/model_card.h"
#include "methods/method.h"

namespace kinfant::screening {

/// Sentences that end with the command which trains the model again, with today's `method`, into a
/// file beside `model`. The command is quoted for a POSIX shell, and names no folder: a card does
/// not know its study, for which STUDY stands.
[[nodiscard]] std::string how_to_train_again(const ModelCard& card,
                                             const methods::MethodInfo& method,
                                             const std::filesystem::path& model);

}  // namespace kinfant::screening
