// cv::warpAffine would alias, and rounds positions to 1/32 of a pixel. cv::resize puts its grid
// at a corner, so that a turned picture would give another view.

#include "video/resample.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <opencv2/core.hpp>

#include "video/sample_rows.h"

namespace kinfant::video {
namespace {

// In pixels of the view. Less lets fine weaves alias; more softens what the view can show.
constexpr double kBlurSigma = 0.45;
constexpr double kKernelRadiusSigmas = 2.8;
// Below this, the blur would give a sample's neighbours under 1% of the weight.
constexpr double kLeastShrink = 1.2;

cv::Matx33d view_to_plane(const Plane& plane, const View& view) {
  const cv::Matx23d& m = view.to_picture;
  return plane.from_picture *
         cv::Matx33d(m(0, 0), m(0, 1), m(0, 2), m(1, 0), m(1, 1), m(1, 2), 0, 0, 1);
}

/// The columns x of a row for which `start + step * x` lies on an axis of `length` samples.
cv::Range columns_within(double start, double step, int length, int columns) {
  const double low = -0.5 - start;
  const double high = length - 0.5 - start;
  if (step == 0) {
    return {0, low <= 0 && high >= 0 ? columns : 0};
  }
  const double first = std::ceil(std::min(low / step, high / step));
  const double last = std::floor(std::max(low / step, high / step));
  return {static_cast<int>(std::clamp<double>(first, 0, columns)),
          static_cast<int>(std::clamp<double>(last + 1, 0, columns))};
}

/// How one axis of a plane is blurred and thinned out for a view.
struct Reduction {
  double origin = 0;  // Where on the plane the first output lies.
  int stride = 1;
  int count = 0;
  int first_tap = 0;                   // The first sample that the first output reads.
  std::vector<std::uint16_t> weights;  // In 65536ths.
};

std::vector<std::uint16_t> gaussian_weights(int taps, double sigma) {
  std::vector<double> shape(taps);
  for (int tap = 0; tap < taps; ++tap) {
    const double distance = (tap - (taps - 1) / 2.0) / sigma;
    shape[tap] = std::exp(-distance * distance / 2);
  }
  const double sum = std::reduce(shape.begin(), shape.end());
  std::vector<std::uint16_t> weights(taps);
  for (int tap = 0; tap < taps; ++tap) {
    weights[tap] = static_cast<std::uint16_t>(shape[tap] / sum * UINT16_MAX);
  }
  return weights;
}

double shrink_along(int axis, const cv::Matx33d& to_plane) {
  return std::hypot(to_plane(axis, 0), to_plane(axis, 1));
}

Reduction plan_reduction(int axis, const cv::Matx33d& to_plane, cv::Size view, int length) {
  const bool shrinks =
      std::max(shrink_along(0, to_plane), shrink_along(1, to_plane)) >= kLeastShrink;
  const double shrink = shrinks ? std::clamp<double>(shrink_along(axis, to_plane), 1, length) : 1;
  const double across = to_plane(axis, 0) * (view.width - 1);
  const double down = to_plane(axis, 1) * (view.height - 1);
  const double low = to_plane(axis, 2) + std::min(across, 0.0) + std::min(down, 0.0);
  const double high = low + std::abs(across) + std::abs(down);

  // The grid is symmetric about the plane's centre, so that neither a quarter turn of the picture
  // nor a move of the view changes it. The margin keeps rounding from deciding the stride.
  const int stride = static_cast<int>(shrink + 1e-3);
  const double anchor = stride == 1 ? 0 : (length - 1) / 2.0;
  // Each output lies less than a stride from the plane, so its kernel reaches a real sample.
  const double first = std::floor((std::clamp<double>(low, 0, length - 1) - anchor) / stride);
  const double last = std::ceil((std::clamp<double>(high, 0, length - 1) - anchor) / stride);
  const double origin = anchor + first * stride;

  // The stored samples have such a blur already, at their own scale.
  const double sigma = std::max(kBlurSigma * std::sqrt(shrink * shrink - 1), 0.1);
  const int first_tap = static_cast<int>(std::ceil(origin - kKernelRadiusSigmas * sigma));
  const int taps = static_cast<int>(std::lround(2 * (origin - first_tap))) + 1;
  return {.origin = origin,
          .stride = stride,
          .count = static_cast<int>(last - first) + 1,
          .first_tap = first_tap,
          .weights = gaussian_weights(taps, sigma)};
}

/// The outputs of a reduced row that interpolation inside the view's `corners` can read.
cv::Range needed_columns(const std::array<cv::Vec3d, 4>& corners, int row, cv::Size reduced) {
  constexpr double kReach = 1.01;
  // The outer rows also serve whatever lies beyond them.
  const double top = row == 0 ? -HUGE_VAL : row - kReach;
  const double bottom = row == reduced.height - 1 ? HUGE_VAL : row + kReach;
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (int side = 0; side < 4; ++side) {
    const cv::Vec3d& a = corners[side];
    const cv::Vec3d& b = corners[(side + 1) % 4];
    if (std::max(a[1], b[1]) < top || std::min(a[1], b[1]) > bottom) {
      continue;
    }
    for (const auto& [from, to] : {std::pair(a, b), std::pair(b, a)}) {
      const double y = std::clamp(from[1], top, bottom);
      const double x =
          y == from[1] ? from[0] : std::lerp(from[0], to[0], (y - from[1]) / (to[1] - from[1]));
      low = std::min(low, x);
      high = std::max(high, x);
    }
  }
  return {static_cast<int>(std::clamp<double>(low - kReach, 0, reduced.width - 1)),
          static_cast<int>(std::clamp<double>(high + kReach, 0, reduced.width - 1)) + 1};
}

/// Blurs and thins out the part of the plane that lies within `corners`, given on the result.
template <typename Sample>
cv::Mat reduce(const Plane& plane, const Reduction& x, const Reduction& y,
               const std::array<cv::Vec3d, 4>& corners) {
  const cv::Mat& source = plane.samples;
  cv::Mat result = cv::Mat(y.count + 1, x.count + 1, CV_16U)({0, 0, x.count, y.count});
  std::vector<const Sample*> rows(y.weights.size());
  std::vector<std::uint16_t> column_sums(x.count * x.stride + x.weights.size());
  std::vector<std::uint16_t> blurred(column_sums.size());
  std::vector<const std::uint16_t*> shifts(x.weights.size());
  std::iota(shifts.begin(), shifts.end(), column_sums.data());

  for (int row = 0; row < y.count; ++row) {
    const cv::Range needed = needed_columns(corners, row, result.size());
    if (needed.size() <= 0) {
      continue;
    }
    const int length = (needed.size() - 1) * x.stride + 1;
    const int first = x.first_tap + needed.start * x.stride;
    const int end = first + length + static_cast<int>(x.weights.size()) - 1;
    const cv::Range inside = cv::Range(first, end) & cv::Range(0, source.cols);
    for (int tap = 0; tap < std::ssize(rows); ++tap) {
      const int source_row = std::clamp(y.first_tap + row * y.stride + tap, 0, source.rows - 1);
      rows[tap] = source.ptr<Sample>(source_row) + inside.start;
    }
    std::uint16_t* sums = column_sums.data() + (inside.start - first);
    weigh_rows(rows, y.weights, plane.bits, {sums, sums + inside.size()});
    std::fill(column_sums.data(), sums, sums[0]);
    std::fill_n(sums + inside.size(), end - inside.end, sums[inside.size() - 1]);

    // Blurring every column vectorises, which is quicker than blurring only those that are kept.
    weigh_rows(shifts, x.weights, 16, std::span(blurred).first(length));
    auto* out = result.ptr<std::uint16_t>(row) + needed.start;
    for (int column = 0; column < needed.size(); ++column) {
      out[column] = blurred[column * x.stride];
    }
  }
  return result;
}

}  // namespace

std::vector<cv::Range> covered_columns(const Plane& plane, const View& view) {
  CV_Assert(cv::checkRange(view.to_picture));
  const cv::Matx33d m = view_to_plane(plane, view);
  const int columns = view.size.width;
  std::vector<cv::Range> covered(view.size.height);
  for (int row = 0; row < view.size.height; ++row) {
    const cv::Vec3d start = m * cv::Vec3d(0, row, 1);
    covered[row] = columns_within(start[0], m(0, 0), plane.samples.cols, columns) &
                   columns_within(start[1], m(1, 0), plane.samples.rows, columns);
  }
  return covered;
}

cv::Mat resample(const Plane& plane, const View& view, const std::vector<cv::Range>& covered) {
  const cv::Matx33d to_plane = view_to_plane(plane, view);
  const Reduction x = plan_reduction(0, to_plane, view.size, plane.samples.cols);
  const Reduction y = plan_reduction(1, to_plane, view.size, plane.samples.rows);
  const cv::Matx33d to_reduced = cv::Matx33d(1.0 / x.stride, 0, -x.origin / x.stride,  //
                                             0, 1.0 / y.stride, -y.origin / y.stride,  //
                                             0, 0, 1) *
                                 to_plane;
  const auto corner = [&](int right, int bottom) {
    return to_reduced *
           cv::Vec3d(right * (view.size.width - 1), bottom * (view.size.height - 1), 1);
  };
  const std::array corners = {corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)};
  const cv::Mat reduced = plane.samples.depth() == CV_8U
                              ? reduce<std::uint8_t>(plane, x, y, corners)
                              : reduce<std::uint16_t>(plane, x, y, corners);
  cv::Mat result = cv::Mat::zeros(view.size, CV_16U);
  const cv::Point2d step(to_reduced(0, 0), to_reduced(1, 0));
  for (int row = 0; row < result.rows; ++row) {
    const auto [first, end] = covered[row];
    const cv::Vec3d start = to_reduced * cv::Vec3d(first, row, 1);
    auto* out = result.ptr<std::uint16_t>(row);
    interpolate_row(reduced, cv::Point2d(start[0], start[1]), step, {out + first, out + end});
  }
  return result;
}

}  // namespace kinfant::video
