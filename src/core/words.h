#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kinfant {

/// One of Kinfant's own names as in a sentence: "left wrist" for "left_wrist".
[[nodiscard]] std::string name_in_words(std::string_view name);

/// With a capital, if it starts with an ASCII letter.
[[nodiscard]] std::string capitalised(std::string text);

/// Such as "1 week" and "3 weeks", for a noun whose plural adds an s.
[[nodiscard]] std::string count_in_words(std::int64_t count, std::string_view noun);

/// The first `most` between commas, as in "a, b and 3 more".
[[nodiscard]] std::string list_some(const std::vector<std::string>& items, std::size_t most);

}  // namespace kinfant
