// Any bytes are an ELAN file or an InputError, and every mark in one ends after it starts.

#include <cstdint>
#include <cstdlib>

#include "core/error.h"
#include "ratings/elan.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    const auto file =
        kinfant::ratings::parse_elan({reinterpret_cast<const char*>(data), size}, "input");
    for (const kinfant::ratings::RaterMark& mark : kinfant::ratings::marks_for_rater(file, "AB")) {
      if (!(mark.stretch.duration_s() > 0)) {
        std::abort();
      }
    }
  } catch (const kinfant::InputError&) {
    return 0;
  }
  return 0;
}
