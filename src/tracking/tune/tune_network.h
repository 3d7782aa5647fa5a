#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "tracking/network/pose_network.h"
#include "tracking/tune/hold_out.h"

namespace kinfant::tracking {

struct TuningOptions {
  int steps = 0;  // 0 for more of them the more groups there are.
  /// Where the training keeps its state, and goes on from if that is of the same work.
  std::filesystem::path checkpoint;
  std::function<void(int step, int steps)> on_resume;
  std::function<void()> before_saving = [] {};  // It may throw, and so prevent that.
  int threads = 1;                              // The result does not depend on it.
};

struct TunedNetwork {
  TuningCard card;
  std::string model;    // The bytes of its ONNX file. Empty if it must not be used,
  std::string why_not;  // and then the reason, as a clause.
};

/// Trains a copy of the network, then calibrates and judges it on what is held out. `model` is the
/// ONNX file of `start`, and `card` says what the pictures are. Throws InputError if the network
/// cannot be trained, or Interrupted.
[[nodiscard]] TunedNetwork tune_network(std::string_view model, const PoseNetwork& start,
                                        const TuningSplit& split, TuningCard card,
                                        const TuningOptions& options, const Progress& progress);

}  // namespace kinfant::tracking
