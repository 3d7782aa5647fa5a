#include "pipeline/load_estimator.h"

#include "core/input_file.h"
#include "core/sha256.h"
#include "core/tracker_name.h"
#include "formats/model_file.h"
#include "pipeline/parts/part_model_file.h"
#include "tracking/adapt/train_network.h"
#include "tracking/network/pose_network.h"
#include "tracking/parts/part_detector.h"

namespace kinfant {
namespace {

LoadedEstimator load_part_model(const NetworkOptions& options) {
  if (!options.family.empty() || options.device != Device::kCpu) {
    throw InputError("--pose-family and --device are for a network, not for --tracker parts.");
  }
  const bool demo = options.model.empty() || options.model == kDemoPartModelName;
  const std::filesystem::path path = demo ? kDemoPartModelName : options.model;
  const std::string bytes =
      demo ? std::string(demo_part_model_bytes()) : read_file(path, kMaxModelBytes);
  PartModelFile file = parse_part_model(bytes, path.string());
  const std::string name = path.stem().string();
  return {.estimator = std::make_shared<const PartDetector>(std::move(file.model)),
          .identity = {TrackerName{.model = name, .part_model = true}.text(), sha256(bytes)},
          .settings = {{"pose_model", name},
                       {"pose_family", "parts"},
                       {"pose_model_learned_from", describe_labels(file.card.labels)}},
          .knows_only_simulated = file.card.simulated};
}

}  // namespace

LoadedEstimator load_estimator(const TrackerOptions& options, const Progress& progress) {
  if (options.kind == TrackerKind::kParts) {
    return load_part_model(options.network);
  }
  const auto [file, network] = load_network(options.network, progress);
  const Adapter adapt = [file, network, threads = options.threads](std::span<const Tracklet> infant,
                                                                   const Progress& told) {
    const std::string model = read_file(file.path, kMaxNetworkBytes);
    if (sha256(model) != file.sha256) {
      throw InputError("{}: was changed while the video was tracked.", file.path.string());
    }
    return adapt_network(model, *network, infant, {.threads = threads}, told);
  };
  return {.estimator = network,
          .identity = {file.name, file.sha256},
          .settings = {{"pose_model", file.name}, {"pose_family", file.family}},
          .adapt = options.adapt && options.can_adapt() ? adapt : nullptr};
}

std::string weights_sha256_of(const TrackerOptions& options, const Progress& progress) {
  return options.kind == TrackerKind::kParts
             ? load_part_model(options.network).identity.weights_sha256
             : find_network(options.network, progress).sha256;
}

}  // namespace kinfant
