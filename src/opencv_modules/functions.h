#pragma once

#include <opencv2/imgcodecs.hpp>
#include <opencv2/video/tracking.hpp>

// OpenCV's optical flow brings a neural-network runtime with it, and its codecs dozens of
// libraries. Linking them would slow the start of every command, so each is behind a module that is
// loaded on first use.

namespace kinfant::opencv_modules {

struct FlowFunctions {
  decltype(&cv::buildOpticalFlowPyramid) build_pyramid;
  decltype(&cv::calcOpticalFlowPyrLK) follow_points;
  decltype(&cv::DISOpticalFlow::create) create_dense_search;
};

struct ImageFunctions {
  cv::Mat (*decode)(cv::InputArray encoded, int flags);
};

extern "C" [[gnu::visibility("default")]] const FlowFunctions* kinfant_flow_functions_1();
extern "C" [[gnu::visibility("default")]] const ImageFunctions* kinfant_image_functions_1();

}  // namespace kinfant::opencv_modules
