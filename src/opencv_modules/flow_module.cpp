#include "opencv_modules/functions.h"

namespace kinfant::opencv_modules {

const FlowFunctions* kinfant_flow_functions_1() {
  static constexpr FlowFunctions kFunctions = {
      cv::buildOpticalFlowPyramid, cv::calcOpticalFlowPyrLK, cv::DISOpticalFlow::create};
  return &kFunctions;
}

}  // namespace kinfant::opencv_modules
