#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "kinfant/screening_model.h"

namespace kinfant::screening {

/// Whether the age lies so far outside those that a model learned from that it gets no score.
[[nodiscard]] bool excludes_age(AgeRange learned, int age_days);

/// `read_model` for a file's bytes. Messages and outputs call it `path`.
[[nodiscard]] std::shared_ptr<const ScreeningModel> model_from_bytes(
    std::string bytes, const std::filesystem::path& path);

}  // namespace kinfant::screening
