#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "kinfant/pose_track.h"

namespace kinfant::formats {

/// Shows that a row of a pose file was changed. It is a weighted sum and no hash, so that it
/// outlasts a spreadsheet, which drops the last digits of every number and may reorder the columns.
/// It guards against a mistake and not against a forger.
class RowChecksum {
 public:
  explicit RowChecksum(const std::vector<std::string>& point_names);

  [[nodiscard]] double of(double time_s, std::span<const Keypoint> pose) const;

  /// False if a number has changed by about 0.02 or more, or the time by 2 ms.
  [[nodiscard]] bool agrees(double stored, double time_s, std::span<const Keypoint> pose) const;

 private:
  std::vector<std::array<double, 3>> weights_;  // Of x, y and confidence.
};

}  // namespace kinfant::formats
