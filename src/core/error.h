#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <utility>

#include "kinfant/error.h"

namespace kinfant {

/// Gives an option's name as the user of a program knows it, such as a flag, from that of its
/// field.
using OptionNamer = std::string (*)(std::string_view field);

/// Has all messages name options in this way. A program calls it once, before it starts a thread.
void name_options_with(OptionNamer namer);

/// The text with each `field` in backticks replaced by the program's name for it, if it has any.
/// It is for Kinfant's own words only, never for a user's.
[[nodiscard]] std::string with_option_names(std::string_view text);

/// Formats a message that names options. The arguments are left as they are.
template <typename... Args>
[[nodiscard]] std::string format_message(fmt::format_string<Args...> format, Args&&... args) {
  return fmt::vformat(with_option_names({format.get().data(), format.get().size()}),
                      fmt::make_format_args(args...));
}

template <typename... Args>
[[nodiscard]] InputError input_error(fmt::format_string<Args...> format, Args&&... args) {
  return InputError(format_message(format, std::forward<Args>(args)...));
}

}  // namespace kinfant
