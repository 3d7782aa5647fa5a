#pragma once

#include <cstdint>
#include <opencv2/core/mat.hpp>
#include <span>

// The inner loops of `resample`, in vector code. Each gives one row of 16-bit samples, the same on
// every processor.

namespace kinfant::video {

/// The sum of rows, with their samples shifted up from `bits` to 16, and weights in 65536ths.
void weigh_rows(std::span<const std::uint8_t* const> rows, std::span<const std::uint16_t> weights,
                int bits, std::span<std::uint16_t> sum);
void weigh_rows(std::span<const std::uint16_t* const> rows, std::span<const std::uint16_t> weights,
                int bits, std::span<std::uint16_t> sum);

/// Bilinear interpolation at even steps along a line, which is kept within `source`. That is of
/// CV_16U, and part of a matrix with one more row and column.
void interpolate_row(const cv::Mat& source, cv::Point2f start, cv::Point2f step,
                     std::span<std::uint16_t> row);

}  // namespace kinfant::video
