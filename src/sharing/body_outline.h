#pragma once

#include <opencv2/core.hpp>
#include <span>

#include "sharing/infant_place.h"

namespace kinfant::sharing {

/// A mask of where the picture may show in one of the `shown_frames`: 255 on the trunk and the
/// limbs, and 0 around the head and everywhere else.
[[nodiscard]] cv::Mat1b body_outline(std::span<const double> times_s, const InfantPlaces& places,
                                     int frame, cv::Size size);

}  // namespace kinfant::sharing
