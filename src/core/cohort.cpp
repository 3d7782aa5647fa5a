#include "core/cohort.h"

#include <array>

namespace kinfant {

std::string_view status_name(RecordingStatus status) {
  constexpr std::array<std::string_view, 3> kNames = {"ok", "not_assessable", "failed"};
  return kNames.at(static_cast<std::size_t>(status));
}

}  // namespace kinfant
