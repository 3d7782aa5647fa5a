#pragma once

#include <string>
#include <string_view>

namespace kinfant::cli {

/// The flag of an option that the library names by its field, as in "--start" for `start_s`.
[[nodiscard]] std::string flag_of(std::string_view field);

}  // namespace kinfant::cli
