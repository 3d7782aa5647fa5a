#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tracking/observations.h"

// What the tracker saw of an infant: numbers, and no pixel.

namespace kinfant::loading {

/// `key` says which poses they belong to.
[[nodiscard]] std::string to_observations_file(std::span<const tracking::Observations> observed,
                                               const std::string& key);

/// None if the file is of another key. Throws InputError, starting with `name`, if it is damaged.
[[nodiscard]] std::vector<tracking::Observations> parse_observations(std::string_view bytes,
                                                                     const std::string& key,
                                                                     std::string_view name);

}  // namespace kinfant::loading
