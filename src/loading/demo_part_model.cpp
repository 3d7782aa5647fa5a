// Alone in its file, since the model takes a while to compile.

#include "embedded/demo.parts.h"
#include "loading/part_model_file.h"

namespace kinfant::loading {

std::string_view demo_part_model_bytes() { return embedded::kDemoPartModel; }

}  // namespace kinfant::loading
