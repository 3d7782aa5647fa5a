#include "pipeline/load_network.h"

#include "tracking/network/pose_network.h"

namespace kinfant {

LoadedNetwork load_network(const NetworkOptions& options, const Progress& progress) {
  require_device(options.device);
  WeightsFile file =
      find_model(options.model, model_store_from_environment(options.offline), progress);
  auto network = std::make_shared<const PoseNetwork>(
      file.path, options.family.empty() ? file.family : options.family, options.device);
  file.family = network->family().name;
  return {std::move(file), std::move(network)};
}

}  // namespace kinfant
