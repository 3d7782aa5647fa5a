#include "loading/load_estimator.h"

#include "core/tracker_name.h"
#include "formats/model_file.h"
#include "loading/own_estimator.h"
#include "loading/part_model_file.h"
#include "system/input_file.h"
#include "system/sha256.h"
#include "tracking/adapt/train_network.h"
#include "tracking/dpm/part_detector.h"
#include "tracking/network/pose_network.h"

namespace kinfant::loading {
namespace {

LoadedEstimator load_part_model(const NetworkOptions& options) {
  if (!options.family.empty() || options.device != Device::kCpu) {
    throw input_error("`network.family` and `device` are for a network, not for `kind` parts.");
  }
  const bool demo = options.model.empty() || options.model == kDemoPartModelName;
  const std::filesystem::path path = demo ? kDemoPartModelName : options.model;
  const std::string bytes = demo ? std::string(demo_part_model_bytes())
                                 : system::read_file(path, formats::kMaxModelBytes);
  PartModelFile file = parse_part_model(bytes, path.string());
  const std::string name = path.stem().string();
  return {
      .estimator = std::make_shared<const tracking::PartDetector>(std::move(file.model)),
      .identity = {TrackerName{.model = name, .part_model = true}.text(), system::sha256(bytes)},
      .settings = {{"pose_model", name},
                   {"pose_family", "parts"},
                   {"pose_model_learned_from", describe_labels(file.card.labels)}},
      .knows_only_simulated = file.card.simulated};
}

}  // namespace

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
  if (network->card()) {
    // A pose file keeps only the name, and two tunings may be saved under one.
    file.name = fmt::format("{}{}-{:.8}", kTunedPrefix, file.name, file.sha256);
  }
  return {std::move(file), std::move(network)};
}

LoadedEstimator load_estimator(const TrackerOptions& options, const Progress& progress) {
  if (options.estimator) {
    return {.estimator = as_estimator(options.estimator),
            .identity = {options.estimator->name()},
            .settings = {{"pose_model", options.estimator->name()}}};
  }
  if (options.kind == TrackerKind::kParts) {
    return load_part_model(options.network);
  }
  const auto [file, network] = load_network(options.network, progress);
  const tracking::Adapter adapt = [file, network, threads = options.threads](
                                      std::span<const tracking::Tracklet> infant,
                                      const Progress& told) {
    const std::string model = system::read_file(file.path, tracking::kMaxNetworkBytes);
    if (system::sha256(model) != file.sha256) {
      throw input_error("{}: was changed while the video was tracked.", file.path.string());
    }
    return tracking::adapt_network(model, *network, infant, {.threads = threads}, told);
  };
  return {.estimator = network,
          .identity = {file.name, file.sha256},
          .settings = {{"pose_model", file.name}, {"pose_family", file.family}},
          .card = network->card(),
          .adapt = options.adapt && options.can_adapt() ? adapt : nullptr};
}

std::string weights_sha256_of(const TrackerOptions& options, const Progress& progress) {
  return options.kind == TrackerKind::kParts
             ? load_part_model(options.network).identity.weights_sha256
             : find_network(options.network, progress).sha256;
}

}  // namespace kinfant::loading
