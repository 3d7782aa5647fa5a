#pragma once

#include "tracking/pose.h"
#include "video/picture.h"

namespace kinfant::tracking {

/// The part of a picture that the network is shown, in the picture's pixels.
struct Crop {
  Point centre;
  double height = 0;     // Its width follows from the shape of the view.
  double angle_rad = 0;  // How far its top is turned clockwise.
  bool mirrored = false;
  double trunk_px = 0;  // Of the body that it is around, if it is around one.
};

/// A portrait crop that holds a whole picture of this size.
[[nodiscard]] Crop crop_of_all(cv::Size picture, double angle_rad);

/// A portrait crop that shows the pose head-up, with room for limbs that were not found.
[[nodiscard]] Crop crop_around(const Pose& pose);

/// The crop a little turned and resized, and mirrored for odd `index`. The network errs
/// differently in each of these variants. Variant 0 is the crop itself.
[[nodiscard]] Crop vary(Crop crop, int index);

/// The crop resampled to `size`.
[[nodiscard]] video::View view_of(const Crop& crop, cv::Size size);

}  // namespace kinfant::tracking
