#pragma once

#include "formats/poses/detections.h"
#include "formats/table.h"

namespace kinfant {

[[nodiscard]] Detections read_kinfant_csv(TableReader table, const std::string& name);

}  // namespace kinfant
