#pragma once

#include <string>
#include <vector>

// Names for the points of files that only number them. A count that is no known skeleton's gives
// "point_0", "point_1" and so on, for the user to map.

namespace kinfant {

/// COCO-18 or BODY_25.
[[nodiscard]] std::vector<std::string> openpose_names(int count);

/// COCO-17, Halpe-26, COCO-WholeBody (133) or Halpe's whole body (136).
[[nodiscard]] std::vector<std::string> coco_family_names(int count);

/// Human3.6M's 17, which networks that lift poses to 3D give.
[[nodiscard]] std::vector<std::string> h36m_names(int count);

/// BlazePose's 33.
[[nodiscard]] std::vector<std::string> mediapipe_names();

/// SMIL's 25, which are named after bones.
[[nodiscard]] std::vector<std::string> mini_rgbd_names();

}  // namespace kinfant
