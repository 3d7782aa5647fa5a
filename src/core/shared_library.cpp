#include "core/shared_library.h"

#include <dlfcn.h>

#include "core/error.h"

namespace kinfant {
namespace {

void* checked(void* found) {
  if (found == nullptr) {
    throw InputError("A library cannot be loaded: {}. Install Kinfant again.", dlerror());
  }
  return found;
}

}  // namespace

SharedLibrary::SharedLibrary(const std::string& file)
    : handle_(checked(dlopen(file.c_str(), RTLD_LAZY | RTLD_LOCAL))) {}

void* SharedLibrary::address(const char* symbol) const { return checked(dlsym(handle_, symbol)); }

}  // namespace kinfant
