#include "deep_learning/module.h"

#include <filesystem>

#include "core/error.h"
#include "kinfant/installation.h"
#include "system/shared_library.h"

#ifdef KINFANT_NETWORKS
#include <torch/headeronly/version.h>  // Macros alone.
#else
#define TORCH_VERSION ""
#endif

namespace kinfant::deep_learning {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view kTorchModule = "torch_module";

std::function<void()>& libtorch_check() {
  static std::function<void()> check = [] {};
  return check;
}

system::SharedLibrary load_module() {
  const fs::path path = system::module_path(kTorchModule);
  if (!has_torch_module()) {
    throw input_error(
        "The networks need the libtorch module, and {} is missing. Install Kinfant again, or build "
        "it with -DKINFANT_NETWORKS=ON. The other methods work without it.",
        path.string());
  }
  libtorch_check()();
  return system::SharedLibrary(path);
}

}  // namespace

bool has_torch_module() { return fs::is_regular_file(system::module_path(kTorchModule)); }

std::string_view libtorch_version() { return TORCH_VERSION; }

const TorchEngine& torch_engine() {
  static const TorchEngine* const engine =
      load_module().function<decltype(&kinfant_torch_engine_2)>("kinfant_torch_engine_2")();
  return *engine;
}

std::unique_ptr<GraphTrainer> make_graph_trainer(const Graph& graph,
                                                 const GraphTraining& training) {
  static_cast<void>(torch_engine());  // It sets libtorch up.
  const auto make =
      load_module().function<decltype(&kinfant_graph_trainer_2)>("kinfant_graph_trainer_2");
  return std::unique_ptr<GraphTrainer>(make(graph, training));
}

void require_cuda() {
  if (!torch_engine().has_cuda()) {
    throw input_error(
        "`device` cuda cannot be used: this libtorch was built without CUDA, or finds no CUDA "
        "device. Leave the option out, or build Kinfant against a libtorch with CUDA.");
  }
}

}  // namespace kinfant::deep_learning

namespace kinfant {

void before_loading_libtorch(std::function<void()> check) {
  deep_learning::libtorch_check() = std::move(check);
}

}  // namespace kinfant
