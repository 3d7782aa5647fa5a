#pragma once

#include <string>

namespace kinfant {

/// A library that few commands need and that is slow to load, so the program is not linked to it.
/// It is never unloaded.
class SharedLibrary {
 public:
  /// `file` is a path, or a name that is sought where the linked libraries are. Throws InputError
  /// if it cannot be loaded.
  explicit SharedLibrary(const std::string& file);

  /// `symbol` is the function's name as `nm -D` lists it. Throws InputError if there is none.
  template <typename Pointer>
  [[nodiscard]] Pointer function(const char* symbol) const {
    return reinterpret_cast<Pointer>(address(symbol));
  }

 private:
  [[nodiscard]] void* address(const char* symbol) const;

  void* handle_;
};

}  // namespace kinfant
