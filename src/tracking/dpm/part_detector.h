#pragma once

#include "tracking/dpm/cell_grid.h"
#include "tracking/dpm/inference.h"
#include "tracking/dpm/part_model.h"
#include "tracking/estimator.h"

namespace kinfant::tracking {

/// An infant as the tree places it on one grid.
struct PartDetection {
  Pose pose;  // In the middles of cells.
  Placement placement;
};

/// Finds an infant's joints with a part model.
///
/// A joint's confidence is on the network's scale, so that all that follows treats the two alike:
/// it is below `kMinJointScore` where the model is unsure of the joint or of the whole body.
class PartDetector : public Estimator {
 public:
  explicit PartDetector(PartModel model) : model_(std::move(model)) {}

  /// Searches the crop alone, at its scale and, if the score is low, one level either way.
  [[nodiscard]] Pose estimate(const video::Picture& picture, const Crop& crop) const override;

  [[nodiscard]] Look look(const video::Picture& picture, const Crop& crop) const override;

  /// Searches the pyramid of the whole picture in eight turns.
  [[nodiscard]] std::vector<Sighting> search(const video::Picture& picture,
                                             const SearchOptions& options,
                                             system::WorkerPool& pool) const override;

  [[nodiscard]] Crop variant(const Crop& crop, int index, bool hard) const override;
  [[nodiscard]] Skeleton skeleton() const override;
  [[nodiscard]] bool head_is_crown() const override { return false; }

 private:
  /// The best that do not overlap, the best first.
  [[nodiscard]] std::vector<PartDetection> detect(const video::Picture& picture,
                                                  const CellGrid& grid, int max_count) const;

  [[nodiscard]] std::optional<PartDetection> detect_in(const video::Picture& picture,
                                                       const Crop& crop) const;
  [[nodiscard]] Pose refined(const video::Picture& picture, const PartDetection& detection) const;

  [[nodiscard]] PartDetection confirm(const video::Picture& picture, PartDetection lead,
                                      std::optional<double> angle_rad) const;

  PartModel model_;
};

}  // namespace kinfant::tracking
