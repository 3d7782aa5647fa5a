#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>

#include "tracking/adapt/labelled_look.h"
#include "tracking/estimator.h"
#include "tracking/network/calibration.h"

namespace kinfant::tracking {

struct AdaptOptions;

/// What came of adapting a network to a video.
struct Adaptation {
  std::shared_ptr<const Estimator> network;  // Null if the stock one is to be kept,
  std::string why_not;                       // and then the reason, as a clause.
  /// In frames that it did not learn from, the share of the labelled limb joints that each network
  /// gets right: found within 0.1 trunks, or not found if they are covered.
  double stock_right = kMissing;
  double adapted_right = kMissing;
  ScoreCalibration calibration;
  double from_s = 0;  // From when in the video it is used.
};

using Adapter = std::function<Adaptation(std::span<const Tracklet>, const Progress&)>;

/// How far each of the network's joints lies from its labels on average, in a look's pixels.
/// Training leaves a hip a percent or two off, and with it the unit of every length and speed.
[[nodiscard]] std::vector<Point> bias_of(const PoseNetwork& network,
                                         std::span<const LabelledLook> looks, int threads);

/// Trains a copy of the network on most of the infant's kept looks, and calibrates and checks it on
/// the rest. `model` is the stock network's ONNX file.
[[nodiscard]] Adaptation adapt_network(std::string_view model, const PoseNetwork& stock,
                                       std::span<const Tracklet> infant,
                                       const AdaptOptions& options, const Progress& progress);

}  // namespace kinfant::tracking
