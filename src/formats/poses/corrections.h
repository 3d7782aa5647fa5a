#pragma once

#include <string>
#include <vector>

#include "formats/poses/detections.h"

namespace kinfant::formats {

/// One pose of a table in which a person's corrections may stand beside the tracker's predictions.
struct PoseInstance {
  int frame = 0;
  std::string person;
  bool by_hand = false;
  std::vector<Keypoint> pose;
  std::vector<double> depths;  // Empty without z.
};

/// Adds them all but the predictions that were corrected: those in the frame and the track of a
/// pose made by hand or, where either has no track, the one on the same body.
void add_with_corrections(Detections& detections, std::vector<PoseInstance> instances);

}  // namespace kinfant::formats
