#include "tracking/flow/optical_flow.h"

#include "core/shared_library.h"

namespace kinfant {
namespace {

const SharedLibrary& opencv_video() {
  static const SharedLibrary library(KINFANT_OPENCV_VIDEO);
  return library;
}

}  // namespace

std::vector<cv::Mat> flow_pyramid(const cv::Mat& gray, int patch_side_px, int coarser_levels) {
  static const auto build = opencv_video().function<decltype(&cv::buildOpticalFlowPyramid)>(
      "_ZN2cv23buildOpticalFlowPyramidERKNS_11_InputArrayERKNS_12_OutputArrayENS_5Size_IiEEibiib");
  std::vector<cv::Mat> pyramid;
  build(gray, pyramid, {patch_side_px, patch_side_px}, coarser_levels, /*withDerivatives=*/true,
        cv::BORDER_REFLECT_101, cv::BORDER_CONSTANT, /*tryReuseInputImage=*/true);
  return pyramid;
}

std::vector<std::optional<cv::Point2f>> follow_points(cv::InputArray from, cv::InputArray to,
                                                      const std::vector<cv::Point2f>& starts,
                                                      std::vector<cv::Point2f> guesses,
                                                      const LucasKanadeOptions& options) {
  static const auto follow = opencv_video().function<decltype(&cv::calcOpticalFlowPyrLK)>(
      "_ZN2cv20calcOpticalFlowPyrLKERKNS_11_InputArrayES2_S2_RKNS_17_InputOutputArrayE"
      "RKNS_12_OutputArrayES8_NS_5Size_IiEEiNS_12TermCriteriaEid");
  const cv::TermCriteria until(cv::TermCriteria::COUNT | cv::TermCriteria::EPS,
                               options.max_iterations, options.settled_px);
  std::vector<uchar> found;
  follow(from, to, starts, guesses, found, cv::noArray(),
         {options.patch_side_px, options.patch_side_px}, options.coarser_levels, until,
         cv::OPTFLOW_USE_INITIAL_FLOW, options.min_texture);
  std::vector<std::optional<cv::Point2f>> ends(starts.size());
  for (std::size_t i = 0; i < ends.size(); ++i) {
    if (found[i] != 0) {
      ends[i] = guesses[i];
    }
  }
  return ends;
}

cv::Ptr<cv::DISOpticalFlow> dense_inverse_search() {
  static const auto create = opencv_video().function<decltype(&cv::DISOpticalFlow::create)>(
      "_ZN2cv14DISOpticalFlow6createEi");
  return create(cv::DISOpticalFlow::PRESET_ULTRAFAST);
}

}  // namespace kinfant
