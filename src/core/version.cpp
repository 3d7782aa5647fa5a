#include "core/version.h"

namespace kinfant {

std::string_view version() { return KINFANT_VERSION; }

}  // namespace kinfant
