#include "cli/shared_options.h"

#include <algorithm>

#include "tracking/network/pose_network.h"

namespace kinfant::cli {

void add_network_options(CLI::App& command, NetworkOptions& options) {
  std::vector<std::string> families(tracking::kFamilies.size());
  std::ranges::transform(tracking::kFamilies, families.begin(), &tracking::Family::name);
  command
      .add_option("--pose-model", options.model,
                  "A network from 'models list' or an ONNX file; with --tracker parts, a file from "
                  "'tracker train'")
      ->type_name("NAME|FILE")
      ->group(kTrackingGroup);
  command.add_option("--pose-family", options.family, "How that file's network is fed and read")
      ->check(CLI::IsMember(families))
      ->group(kTrackingGroup);
  add_device_option(command, options.device)->group(kTrackingGroup);
}

}  // namespace kinfant::cli
