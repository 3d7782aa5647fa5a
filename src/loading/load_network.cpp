#include "loading/load_network.h"

#include "loading/part_model_file.h"
#include "tracking/network/pose_network.h"

namespace kinfant::loading {

tracking::WeightsFile find_network(const NetworkOptions& options, const Progress& progress) {
  tracking::WeightsFile file = tracking::find_model(
      options.model, tracking::model_store_from_environment(options.offline), progress);
  if (is_part_model_file(file.path)) {
    throw input_error("{}: is a part model, not a network. Use it with `kind` parts.",
                      file.path.string());
  }
  return file;
}

LoadedNetwork load_network(const NetworkOptions& options, const Progress& progress) {
  tracking::require_device(options.device);
  tracking::WeightsFile file = find_network(options, progress);
  auto network = std::make_shared<const tracking::PoseNetwork>(
      file.path, options.family.empty() ? file.family : options.family, options.device);
  file.family = network->family().name;
  return {std::move(file), std::move(network)};
}

}  // namespace kinfant::loading
