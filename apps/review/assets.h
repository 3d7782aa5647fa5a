#pragma once

#include <optional>
#include <string_view>

#include "review/http.h"

namespace kinfant::review {

/// One of the front end's files, which are compiled in, by its path in the source tree. The empty
/// path gives the page itself.
[[nodiscard]] std::optional<HttpReply> find_asset(std::string_view path);

}  // namespace kinfant::review
