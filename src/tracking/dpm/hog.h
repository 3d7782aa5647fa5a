#pragma once

#include <opencv2/core/mat.hpp>
#include <span>
#include <vector>

namespace kinfant::tracking {

inline constexpr int kCellPx = 4;

// The channels of a cell, in order: 18 signed directions, 9 unsigned ones, the energy under each of
// four normalisations, and one that is 1 in the padding and 0 elsewhere.
inline constexpr int kSignedBins = 18;
inline constexpr int kUnsignedBins = 9;
inline constexpr int kEnergyChannel = kSignedBins + kUnsignedBins;
inline constexpr int kPaddingChannel = kEnergyChannel + 4;
inline constexpr int kHogChannels = kPaddingChannel + 1;

/// A part's template is a square of this many cells a side.
inline constexpr int kTemplateCells = 5;
inline constexpr int kTemplateSize = kHogChannels * kTemplateCells * kTemplateCells;

/// Histograms of oriented gradients, one plane of cells for each channel.
struct Hog {
  cv::Size size;
  std::vector<float> values;  // With spare zeros at the end, for whole vectors to be read.

  [[nodiscard]] const float* plane(int channel) const { return &values[channel * size.area()]; }
  [[nodiscard]] float at(int channel, cv::Point cell) const {
    return plane(channel)[cell.y * size.width + cell.x];
  }

  /// The `kTemplateSize` values from this top left cell on: by channel, then row, then column.
  [[nodiscard]] std::vector<float> window(cv::Point corner) const;
};

/// The features of Felzenszwalb et al. (2010) for 8-bit RGB whose sides are whole cells, at least
/// three. The outer ring of cells is dropped, so cell (0, 0) starts at pixel (4, 4).
///
/// `covered` gives for each row the columns that show the picture. The rest is padding, and its
/// border is no edge.
[[nodiscard]] Hog hog_of(const cv::Mat& rgb, std::span<const cv::Range> covered);

}  // namespace kinfant::tracking
