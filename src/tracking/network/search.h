#pragma once

#include <optional>
#include <vector>

#include "core/worker_pool.h"
#include "tracking/network/pose_network.h"

namespace kinfant {

/// A body in a picture, and the crop in which the network saw it best.
struct Sighting {
  Pose pose;
  Crop crop;
  double score = 0;  // Its `body_score`.
};

struct SearchOptions {
  /// Also look in tiles of the picture, for small bodies and for several.
  bool tiles = false;
  /// Also look around this point.
  std::optional<Point> near;
  /// Also look in these crops.
  std::vector<Crop> hints;
  /// Bodies that need not be found again.
  std::vector<Pose> ignored;
  /// How far the body is turned clockwise from head-up, if the user has said so.
  std::optional<double> angle_rad;
};

/// Looks for bodies that lie in any direction, with the pose network alone: a detector trained on
/// upright adults misses infants. Gives the best first, and keeps doubtful ones: check the score.
[[nodiscard]] std::vector<Sighting> find_bodies(const Picture& picture,
                                                const PoseEstimator& estimator,
                                                const SearchOptions& options, WorkerPool& pool);

/// Whether two poses lie on one body, whichever way each takes it to point.
[[nodiscard]] bool same_body(const Pose& a, const Pose& b);

}  // namespace kinfant
