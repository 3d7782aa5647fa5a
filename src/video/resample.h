#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "video/picture.h"

namespace kinfant::video {

/// One channel of a picture, as it is stored.
struct Plane {
  cv::Mat samples;                                // CV_8U or CV_16U.
  int bits = 8;                                   // How many low bits of a sample are used.
  cv::Matx33d from_picture = cv::Matx33d::eye();  // Between pixel centres.
};

/// For each row of the view, the columns whose centres lie on the plane.
[[nodiscard]] std::vector<cv::Range> covered_columns(const Plane& plane, const View& view);

/// The plane as the view sees it, in CV_16U with the samples shifted up to fill 16 bits. It is 0
/// outside the `covered` columns. Reads only the part of the plane that the view covers.
///
/// Where the view shrinks the plane, a Gaussian first removes the detail that would alias.
[[nodiscard]] cv::Mat resample(const Plane& plane, const View& view,
                               const std::vector<cv::Range>& covered);

}  // namespace kinfant::video
