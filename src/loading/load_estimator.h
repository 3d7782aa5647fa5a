#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/tracker_identity.h"
#include "loading/load_video.h"
#include "tracking/adapt/adapt_network.h"

namespace kinfant::loading {

/// What finds the joints in a picture: a pose network or a part model.
struct LoadedEstimator {
  std::shared_ptr<const tracking::Estimator> estimator;
  TrackerIdentity identity;
  std::vector<Setting> settings;  // What provenance says of it.
  bool knows_only_simulated = false;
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
