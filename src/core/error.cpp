#include "core/error.h"

namespace kinfant {
namespace {

OptionNamer option_namer = nullptr;

}  // namespace

void name_options_with(OptionNamer namer) { option_namer = namer; }

std::string with_option_names(std::string_view text) {
  std::string named;
  while (option_namer != nullptr) {
    const std::size_t open = text.find('`');
    const std::size_t close = open == std::string_view::npos ? open : text.find('`', open + 1);
    if (close == std::string_view::npos) {
      break;
    }
    named += text.substr(0, open);
    named += option_namer(text.substr(open + 1, close - open - 1));
    text.remove_prefix(close + 1);
  }
  return named.append(text);
}

}  // namespace kinfant
