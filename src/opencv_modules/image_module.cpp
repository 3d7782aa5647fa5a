#include "opencv_modules/functions.h"

namespace kinfant::opencv_modules {

const ImageFunctions* kinfant_image_functions_1() {
  static constexpr ImageFunctions kFunctions = {cv::imdecode};
  return &kFunctions;
}

}  // namespace kinfant::opencv_modules
