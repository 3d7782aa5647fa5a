#pragma once

#include <gmock/gmock.h>

#include <string>

#include "core/error.h"

namespace kinfant {

/// Matches a callable that throws an InputError whose message holds `text`.
inline auto FailsWith(const std::string& text) {  // NOLINT(readability-identifier-naming)
  return testing::ThrowsMessage<InputError>(testing::HasSubstr(text));
}

}  // namespace kinfant
