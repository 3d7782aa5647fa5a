#include "core/words.h"

#include <fmt/format.h>

#include <algorithm>

namespace kinfant {

std::string name_in_words(std::string_view name) {
  std::string words(name);
  std::ranges::replace(words, '_', ' ');
  return words;
}

std::string count_in_words(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace kinfant
