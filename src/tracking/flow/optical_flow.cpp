#include "tracking/flow/optical_flow.h"

#include "opencv_modules/functions.h"
#include "system/shared_library.h"

namespace kinfant::tracking {
namespace {

const opencv_modules::FlowFunctions& opencv_flow() {
  static const opencv_modules::FlowFunctions* const functions =
      system::SharedLibrary(system::module_path("flow_module"))
          .function<decltype(&opencv_modules::kinfant_flow_functions_1)>(
              "kinfant_flow_functions_1")();
  return *functions;
}

}  // namespace

std::vector<cv::Mat> flow_pyramid(const cv::Mat& gray, int patch_side_px, int coarser_levels) {
  std::vector<cv::Mat> pyramid;
  opencv_flow().build_pyramid(gray, pyramid, {patch_side_px, patch_side_px}, coarser_levels,
                              /*withDerivatives=*/true, cv::BORDER_REFLECT_101, cv::BORDER_CONSTANT,
                              /*tryReuseInputImage=*/true);
  return pyramid;
}

std::vector<std::optional<cv::Point2f>> follow_points(cv::InputArray from, cv::InputArray to,
                                                      const std::vector<cv::Point2f>& starts,
                                                      std::vector<cv::Point2f> guesses,
                                                      const LucasKanadeOptions& options) {
  const cv::TermCriteria until(cv::TermCriteria::COUNT | cv::TermCriteria::EPS,
                               options.max_iterations, options.settled_px);
  std::vector<uchar> found;
  opencv_flow().follow_points(from, to, starts, guesses, found, cv::noArray(),
                              {options.patch_side_px, options.patch_side_px},
                              options.coarser_levels, until, cv::OPTFLOW_USE_INITIAL_FLOW,
                              options.min_texture);
  std::vector<std::optional<cv::Point2f>> ends(starts.size());
  for (std::size_t i = 0; i < ends.size(); ++i) {
    if (found[i] != 0) {
      ends[i] = guesses[i];
    }
  }
  return ends;
}

cv::Ptr<cv::DISOpticalFlow> dense_inverse_search() {
  return opencv_flow().create_dense_search(cv::DISOpticalFlow::PRESET_ULTRAFAST);
}

}  // namespace kinfant::tracking
