#pragma once

#include <opencv2/core/mat.hpp>
#include <span>
#include <vector>

#include "tracking/dpm/part_tree.h"

// The part model's search as the textbook has it, one number at a time: the peer in the benchmark,
// and the reference in tests. It shares no arithmetic with the tracker.

namespace kinfant {

/// Cell by cell, each with its `kHogChannels` values.
struct PlainHog {
  cv::Size size;
  std::vector<float> values;

  [[nodiscard]] const float* cell(int x, int y) const {
    return &values[(y * size.width + x) * tracking::kHogChannels];
  }
};

/// As `hog_of`.
[[nodiscard]] PlainHog plain_hog(const cv::Mat3b& rgb, std::span<const cv::Range> covered);

/// The score of the tree's best placement, with springs that may stretch any distance.
[[nodiscard]] float plain_best_score(const tracking::PartTree& tree, const PlainHog& hog);

}  // namespace kinfant
