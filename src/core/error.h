#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace kinfant {

/// Something that the user can fix. The message says where, what was found and what to do.
class InputError : public std::runtime_error {
 public:
  template <typename... Args>
  explicit InputError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

}  // namespace kinfant
