#pragma once

#include <memory>
#include <string>

#include "core/progress.h"
#include "kinfant/track_video.h"
#include "tracking/network/model_store.h"
#include "tracking/network/onnx_session.h"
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

}  // namespace kinfant::loading
