// Any bytes are column names or an InputError.

#include <cstdint>

#include "core/error.h"
#include "formats/poses/pickle.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    static_cast<void>(kinfant::formats::unpickle_string_tuples(
        {reinterpret_cast<const char*>(data), size}, "fuzz"));
  } catch (const kinfant::InputError&) {
    return 0;
  }
  return 0;
}
