#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace kinfant::system {

/// A library that few commands need and that is slow to load, so the program is not linked to it.
/// It is never unloaded.
class SharedLibrary {
 public:
  /// `file` is a path, or a name that is sought where the linked libraries are. Throws InputError
  /// if it cannot be loaded.
  explicit SharedLibrary(const std::string& file);

  /// `symbol` is the name of a function with C linkage. Throws InputError if there is none.
  template <typename Pointer>
  [[nodiscard]] Pointer function(const char* symbol) const {
    return reinterpret_cast<Pointer>(address(symbol));
  }

 private:
  [[nodiscard]] void* address(const char* symbol) const;

  void* handle_;
};

/// Where one of Kinfant's own modules belongs: in lib/kinfant/ of the installation that holds this
/// code, be that the program or libkinfant. `name` is without ".so".
[[nodiscard]] std::filesystem::path module_path(std::string_view name);

}  // namespace kinfant::system
