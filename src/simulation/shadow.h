#pragma once

#include <opencv2/core.hpp>
#include <span>

#include "simulation/figure.h"
#include "simulation/looks.h"

namespace kinfant::simulation {

/// Darkens an 8-bit RGB picture of the mattress where the solids keep the light from it.
void draw_shadow(cv::Mat& rgb, std::span<const Solid> solids, const Looks& looks, float trunk_px);

}  // namespace kinfant::simulation
