// cv::warpAffine would alias, and rounds positions to 1/32 of a pixel. cv::resize puts its grid
// at a corner, so that a turned picture would give another view.

#include "video/resample.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <opencv2/core.hpp>

namespace kinfant {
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

  [[nodiscard]] cv::Range samples_read(int length) const {
    const int last = first_tap + (count - 1) * stride + static_cast<int>(weights.size()) - 1;
    return {std::clamp(first_tap, 0, length - 1), std::clamp(last, 0, length - 1) + 1};
  }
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
  const double shrink = std::clamp<double>(shrink_along(axis, to_plane), 1, length);
  const double across = to_plane(axis, 0) * (view.width - 1);
  const double down = to_plane(axis, 1) * (view.height - 1);
  const double low = to_plane(axis, 2) + std::min(across, 0.0) + std::min(down, 0.0);
  const double high = low + std::abs(across) + std::abs(down);

  // The grid is symmetric about the plane's centre, so that neither a quarter turn of the picture
  // nor a move of the view changes it. The margin keeps rounding from deciding the stride.
  const int stride = static_cast<int>(shrink + 1e-3);
  const double anchor = stride == 1 ? 0 : (length - 1) / 2.0;
  const double first = std::floor((std::clamp<double>(low, -1, length) - anchor) / stride);
  const double last = std::ceil((std::clamp<double>(high, -1, length) - anchor) / stride);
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

/// Applies a reduction down the columns of `source`, whose top row is sample `top` of the axis.
template <typename Sample>
cv::Mat reduce_rows(const cv::Mat& source, int top, int bits, const Reduction& reduction) {
  const int columns = source.cols;
  const int taps = static_cast<int>(reduction.weights.size());
  const auto gain = static_cast<std::uint16_t>(sizeof(Sample) == 1 ? 256 : 1 << (16 - bits));
  cv::Mat result(reduction.count, columns, CV_16U);
  for (int y = 0; y < reduction.count; ++y) {
    auto* __restrict sum = result.ptr<std::uint16_t>(y);
    std::fill_n(sum, columns, taps / 2);  // Makes up for each product being rounded down.
    for (int tap = 0; tap < taps; ++tap) {
      const int row = reduction.first_tap + y * reduction.stride + tap - top;
      const auto* __restrict samples = source.ptr<Sample>(std::clamp(row, 0, source.rows - 1));
      const std::uint16_t weight = reduction.weights[tap];
      for (int x = 0; x < columns; ++x) {
        const auto sample = static_cast<std::uint16_t>(samples[x] * gain);
        sum[x] += static_cast<std::uint16_t>((std::uint32_t{sample} * weight) >> 16);
      }
    }
  }
  return result;
}

/// Bilinear interpolation, at positions kept in fixed point with 32 binary places.
template <typename Sample>
cv::Mat interpolate(const cv::Mat& source, int bits, const cv::Matx33d& to_source, cv::Size size,
                    const std::vector<cv::Range>& covered) {
  const auto fixed = [](double value) { return std::llround(value * 0x1p32); };
  const auto fraction = [](long long position) { return (position >> 20) & 0xfff; };
  // Just short of the last sample, so that there is always a neighbour to read.
  const long long max_x = std::max(fixed(source.cols - 1) - 1, 0LL);
  const long long max_y = std::max(fixed(source.rows - 1) - 1, 0LL);
  const std::ptrdiff_t pitch = source.step1();
  const std::ptrdiff_t right = source.cols > 1 ? 1 : 0;
  const std::ptrdiff_t below = source.rows > 1 ? pitch : 0;
  const long long step_x = fixed(to_source(0, 0));
  const long long step_y = fixed(to_source(1, 0));
  const auto* samples = source.ptr<Sample>();

  cv::Mat result(size, CV_16U);
  for (int row = 0; row < size.height; ++row) {
    const auto [first, end] = covered[row];
    const cv::Vec3d start = to_source * cv::Vec3d(first, row, 1);
    long long x = fixed(start[0]);
    long long y = fixed(start[1]);
    auto* out = result.ptr<std::uint16_t>(row);
    for (int column = first; column < end; ++column, x += step_x, y += step_y) {
      const long long at_x = std::min(std::max(x, 0LL), max_x);
      const long long at_y = std::min(std::max(y, 0LL), max_y);
      const Sample* p = samples + (at_y >> 32) * pitch + (at_x >> 32);
      const long long upper = (p[0] << 12) + (p[right] - p[0]) * fraction(at_x);
      const long long lower = (p[below] << 12) + (p[below + right] - p[below]) * fraction(at_x);
      out[column] = ((upper << 12) + (lower - upper) * fraction(at_y)) >> (8 + bits);
    }
  }
  return result;
}

template <typename Sample>
cv::Mat resample_as(const Plane& plane, const View& view, const std::vector<cv::Range>& covered) {
  const cv::Matx33d to_plane = view_to_plane(plane, view);
  if (std::max(shrink_along(0, to_plane), shrink_along(1, to_plane)) < kLeastShrink) {
    return interpolate<Sample>(plane.samples, plane.bits, to_plane, view.size, covered);
  }
  const Reduction x = plan_reduction(0, to_plane, view.size, plane.samples.cols);
  const Reduction y = plan_reduction(1, to_plane, view.size, plane.samples.rows);
  const cv::Range columns = x.samples_read(plane.samples.cols);

  // Sums of whole rows vectorise well, so the second axis is reduced on the transpose.
  cv::Mat transposed;
  cv::transpose(reduce_rows<Sample>(plane.samples.colRange(columns), 0, plane.bits, y), transposed);
  const cv::Mat reduced = reduce_rows<std::uint16_t>(transposed, columns.start, 16, x);
  const cv::Matx33d to_reduced(0, 1.0 / y.stride, -y.origin / y.stride,  //
                               1.0 / x.stride, 0, -x.origin / x.stride,  //
                               0, 0, 1);
  return interpolate<std::uint16_t>(reduced, 16, to_reduced * to_plane, view.size, covered);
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
  return plane.samples.depth() == CV_8U ? resample_as<std::uint8_t>(plane, view, covered)
                                        : resample_as<std::uint16_t>(plane, view, covered);
}

}  // namespace kinfant
