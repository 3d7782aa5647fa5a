#include "tracking/flow/mismatch.h"

#include <algorithm>
#include <array>

#include "numeric/square.h"

namespace kinfant::tracking {
namespace {

using Patch = std::array<std::array<float, kLargestPatchSide>, kLargestPatchSide + 1>;

/// As cv::getRectSubPix. That and cv::sum go through Intel's IPP, which asks for the processor's
/// make on every call. In a virtual machine, the question takes far longer than a patch does.
Patch patch_about(const cv::Mat& gray, Point centre, int side) {
  const Point corner = centre - Point{(side - 1) / 2.0, (side - 1) / 2.0};
  const cv::Point whole(cvFloor(corner.x), cvFloor(corner.y));
  const cv::Point2f part = cv::Point2d(corner.x - whole.x, corner.y - whole.y);
  std::array<int, kLargestPatchSide + 1> columns{};
  for (int x = 0; x <= side; ++x) {
    columns[x] = std::clamp(whole.x + x, 0, gray.cols - 1);
  }
  Patch patch{};
  for (int y = 0; y <= side; ++y) {
    const uchar* row = gray.ptr(std::clamp(whole.y + y, 0, gray.rows - 1));
    for (int x = 0; x < side; ++x) {
      patch[y][x] = (1 - part.x) * row[columns[x]] + part.x * row[columns[x + 1]];
    }
  }
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < kLargestPatchSide; ++x) {
      patch[y][x] += part.y * (patch[y + 1][x] - patch[y][x]);
    }
  }
  return patch;
}

}  // namespace

double mismatch(const cv::Mat& from, const cv::Mat& to, Point start, Point end, int side) {
  CV_Assert(side <= kLargestPatchSide);
  const Patch first = patch_about(from, start, side);
  const Patch second = patch_about(to, end, side);
  double sum_a = 0;
  double sum_b = 0;
  double squares = 0;
  double products = 0;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const double a = first[y][x];
      const double b = second[y][x];
      sum_a += a;
      sum_b += b;
      squares += a * a + b * b;
      products += a * b;
    }
  }
  const double count = side * side;
  const double mean_a = sum_a / count;
  const double mean_b = sum_b / count;
  const double variances = squares / count - numeric::square(mean_a) - numeric::square(mean_b);
  const double covariance = products / count - mean_a * mean_b;
  // Keeps two blank patches, which differ only in their noise, from counting as unrelated.
  constexpr double kBlankVariance = 50;
  return (variances - 2 * covariance) / (variances + kBlankVariance);
}

}  // namespace kinfant::tracking
