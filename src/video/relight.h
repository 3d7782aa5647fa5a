#pragma once

#include "video/picture.h"

namespace kinfant::video {

struct Relit {
  cv::Mat gray;
  double overall_change = 0;  // Of the light, in grey levels, without its sign.
};

/// `before` in the light of `after`. Both are grey views of two pictures.
///
/// It undoes a change of exposure, a lamp's flicker, and the bands into which a rolling shutter
/// turns that. Only what most of the view, or of one of the picture's rows or columns, agrees on is
/// taken for light, so a moving limb stays as it is.
[[nodiscard]] Relit relight(const cv::Mat& before, const cv::Mat& after,
                            const cv::Matx23d& to_picture = cv::Matx23d::eye());

}  // namespace kinfant::video
