#pragma once

// For tests that run real weights. They link the tracking library.

#include "tracking/network/model_store.h"
#include "tracking/network/pose_network.h"

namespace kinfant {

inline std::filesystem::path default_network_path() {
  return tracking::fetch_model(tracking::listed_models().front(),
                               tracking::model_store_from_environment(true), {})
      .path;
}

inline const tracking::PoseNetwork& default_network() {
  static const tracking::PoseNetwork network(default_network_path(), "", Device::kCpu);
  return network;
}

}  // namespace kinfant
