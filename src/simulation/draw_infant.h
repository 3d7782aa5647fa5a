#pragma once

#include <opencv2/core.hpp>

#include "simulation/camera.h"
#include "simulation/infant.h"

namespace kinfant::simulation {

/// Paints the infant as it lies at `time_s`, and its shadow, over an 8-bit RGB picture.
///
/// The camera gives the place, turn and size; what falls outside the picture is cut off. Edges and
/// texture follow movements of a fraction of a pixel. The same time in every frame makes a doll.
void draw_infant(cv::Mat& rgb, const Infant& infant, const Camera& camera, double time_s);

}  // namespace kinfant::simulation
