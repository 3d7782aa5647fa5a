#pragma once

#include <cstdint>
#include <opencv2/core.hpp>

namespace kinfant::simulation {

/// An empty, unevenly lit sheet with folds and a weave, plain or patterned, as 8-bit RGB.
[[nodiscard]] cv::Mat draw_bedding(std::uint64_t seed, cv::Size size);

}  // namespace kinfant::simulation
