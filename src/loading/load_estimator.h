#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/tracker_identity.h"
#include "kinfant/track_video.h"
#include "tracking/adapt/adapt_network.h"
#include "tracking/network/model_store.h"
#include "tracking/network/pose_network.h"

namespace kinfant::loading {

struct LoadedNetwork {
  tracking::WeightsFile file;
  std::shared_ptr<const tracking::PoseNetwork> network;
};

/// Both download the weights if need be, and throw InputError.
[[nodiscard]] tracking::WeightsFile find_network(const NetworkOptions& options,
                                                 const Progress& progress);
[[nodiscard]] LoadedNetwork load_network(const NetworkOptions& options, const Progress& progress);

/// What finds the joints in a picture: a pose network or a part model.
struct LoadedEstimator {
  std::shared_ptr<const tracking::Estimator> estimator;
  TrackerIdentity identity;
  std::vector<Setting> settings;  // What provenance says of it.
  bool knows_only_simulated = false;
  std::optional<tracking::TuningCard> card;
  tracking::Adapter adapt;  // Empty if the options rule adapting out.
};

/// The caller's own, the part model for that kind of tracker, or else the network, which is
/// downloaded if need be. Throws InputError.
[[nodiscard]] LoadedEstimator load_estimator(const TrackerOptions& options,
                                             const Progress& progress);

/// The hash in its identity, without starting a network.
[[nodiscard]] std::string weights_sha256_of(const TrackerOptions& options,
                                            const Progress& progress);

}  // namespace kinfant::loading
