#pragma once

#include <optional>
#include <vector>

#include "system/worker_pool.h"
#include "tracking/look.h"
#include "tracking/network/crop.h"

namespace kinfant::tracking {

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

/// Finds the joints of the one body in a crop. Any number of threads may call it at once.
class Estimator {
 public:
  virtual ~Estimator() = default;

  /// Its best guess at each of its joints, however low the score.
  [[nodiscard]] virtual Pose estimate(const video::Picture& picture, const Crop& crop) const = 0;

  /// All the places where each joint may be. Unless it knows of more, those of `estimate`.
  [[nodiscard]] virtual Look look(const video::Picture& picture, const Crop& crop) const {
    return {.peaks = peaks_of(estimate(picture, crop))};
  }

  /// The joints that it gives, in the order of `Joint`.
  [[nodiscard]] virtual Skeleton skeleton() const = 0;

  /// The bodies in a whole picture. Unless it has a better way, those of `find_bodies`.
  [[nodiscard]] virtual std::vector<Sighting> search(const video::Picture& picture,
                                                     const SearchOptions& options,
                                                     system::WorkerPool& pool) const;

  /// A crop in which it errs differently for each `index`. Unless it has a better way, every second
  /// is mirrored. Turns and other sizes add noise, and are only for a body that is `hard` to
  /// recognise: some of them will show it.
  [[nodiscard]] virtual Crop variant(const Crop& crop, int index, bool hard) const {
    return vary(crop, hard ? index : index % 2);
  }

  /// Whether its `head` is known to be the top of the head, which tells an infant from an adult.
  [[nodiscard]] virtual bool head_is_crown() const { return true; }
};

}  // namespace kinfant::tracking
