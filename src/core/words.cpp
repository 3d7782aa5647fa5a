#include "core/words.h"

#include <fmt/ranges.h>

#include <ranges>

#include <algorithm>
#include <cctype>

namespace kinfant {

std::string name_in_words(std::string_view name) {
  std::string words(name);
  std::ranges::replace(words, '_', ' ');
  return words;
}

std::string capitalised(std::string text) {
  if (!text.empty()) {
    text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  }
  return text;
}

std::string count_in_words(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string list_some(const std::vector<std::string>& items, std::size_t most) {
  return fmt::format("{}{}", fmt::join(items | std::views::take(most), ", "),
                     items.size() > most ? fmt::format(" and {} more", items.size() - most) : "");
}

}  // namespace kinfant
