#include "networks/module.h"

#include <filesystem>

#include "core/error.h"
#include "core/shared_library.h"

#ifdef KINFANT_NETWORKS
#include <torch/headeronly/version.h>  // Macros alone.
#else
#define TORCH_VERSION ""
#endif

namespace kinfant {
namespace fs = std::filesystem;
namespace {

fs::path module_path() {
  return fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "lib" / "kinfant" /
         "torch_module.so";
}

const TorchEngine* load_engine() {
  const fs::path path = module_path();
  if (!has_network_module()) {
    throw InputError(
        "The networks need the libtorch module, and {} is missing. Install Kinfant again, or build "
        "it with -DKINFANT_NETWORKS=ON. The other methods work without it.",
        path.string());
  }
  return SharedLibrary(path).function<decltype(&kinfant_torch_engine_1)>(
      "kinfant_torch_engine_1")();
}

}  // namespace

bool has_network_module() { return fs::is_regular_file(module_path()); }

std::string_view libtorch_version() { return TORCH_VERSION; }

const TorchEngine& torch_engine() {
  static const TorchEngine* const engine = load_engine();
  return *engine;
}

void require_cuda() {
  if (!torch_engine().has_cuda()) {
    throw InputError(
        "--device cuda cannot be used: this libtorch was built without CUDA, or finds no CUDA "
        "device. Leave the option out, or build Kinfant against a libtorch with CUDA.");
  }
}

}  // namespace kinfant
