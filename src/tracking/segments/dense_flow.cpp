#include "tracking/segments/dense_flow.h"

#include "tracking/flow/body_window.h"
#include "tracking/flow/optical_flow.h"

namespace kinfant::tracking {
namespace {

// What is left holds the parts' centres: 1.55 trunk lengths to each side.
constexpr int kMarginPx = 48;
constexpr int kSidePx = kWindowSidePx - 2 * kMarginPx;

cv::Mat middle_of(const cv::Mat& gray) {
  return gray(cv::Rect(kMarginPx, kMarginPx, kSidePx, kSidePx)).clone();
}

// Down to full size, since a limb is only some twelve pixels wide. The variational step is left
// out: it spreads a limb's flow over the bedding.
cv::Mat flow_between(const cv::Mat& from, const cv::Mat& to) {
  const cv::Ptr<cv::DISOpticalFlow> search = dense_inverse_search();
  search->setFinestScale(0);
  search->setVariationalRefinementIterations(0);
  cv::Mat flow;
  search->calc(from, to, flow);
  return flow;
}

// With room for the neighbours that interpolation and the gradient read.
bool inside(Point point) {
  return point.x >= 1 && point.y >= 1 && point.x < kSidePx - 2 && point.y < kSidePx - 2;
}

template <typename Pixel>
auto interpolate(const cv::Mat& image, Point point) {
  const int x = static_cast<int>(point.x);
  const int y = static_cast<int>(point.y);
  const auto across = [&](int row) {
    return image.at<Pixel>(row, x) * (x + 1 - point.x) +
           image.at<Pixel>(row, x + 1) * (point.x - x);
  };
  return across(y) * (y + 1 - point.y) + across(y + 1) * (point.y - y);
}

Point flow_at(const cv::Mat& flow, Point point) {
  const cv::Vec2f value = interpolate<cv::Vec2f>(flow, point);
  return {value[0], value[1]};
}

double squared(Point a) { return dot(a, a); }

}  // namespace

DenseFlow::DenseFlow(const video::View& view, const cv::Mat& before, const cv::Mat& after)
    : view_(view),
      before_(middle_of(before)),
      after_(middle_of(after)),
      forward_(flow_between(before_, after_)),
      backward_(flow_between(after_, before_)) {}

PointStep DenseFlow::step(Point from) const {
  const Point start = from - Point{kMarginPx, kMarginPx};
  const Point shift = inside(start) ? flow_at(forward_, start) : Point{};
  if (!inside(start + shift)) {
    return {};
  }
  const Point back = flow_at(backward_, start + shift);
  const auto slope = [&](Point along) {
    return (flow_at(forward_, start + along) - flow_at(forward_, start - along)) / 2;
  };
  const bool occluded = squared(shift + back) >= 0.01 * (squared(shift) + squared(back)) + 0.5;
  const bool at_edge =
      squared(slope({1, 0})) + squared(slope({0, 1})) > 0.01 * squared(shift) + 0.002;
  return {.shift = occluded || at_edge ? Point{} : shift,
          .change = std::abs(interpolate<uchar>(after_, start + shift) -
                             interpolate<uchar>(before_, start))};
}

}  // namespace kinfant::tracking
