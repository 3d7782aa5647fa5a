#pragma once

#include <limits>
#include <opencv2/core/types.hpp>
#include <span>
#include <vector>

namespace kinfant::tracking {

/// The score of what may not be chosen.
inline constexpr float kForbidden = -std::numeric_limits<float>::infinity();

/// Vector code works through a map in blocks of this many cells.
inline constexpr int kMapBlock = 64;

/// Several maps of scores over one grid, all `kForbidden` at first.
///
/// A map is one run of memory in which `margin` forbidden cells lie before and after each row, so
/// that it can be shifted sideways by that much with no regard to where rows end.
class ScoreMaps {
 public:
  ScoreMaps(int count, cv::Size size, int margin)
      : count_(count),
        size_(size),
        margin_(margin),
        length_((size.height * stride() + kMapBlock - 1) / kMapBlock * kMapBlock),
        values_(static_cast<std::size_t>(count) * length_ + 2 * margin, kForbidden) {}

  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] cv::Size size() const { return size_; }
  [[nodiscard]] int margin() const { return margin_; }
  [[nodiscard]] int stride() const { return size_.width + margin_; }

  [[nodiscard]] std::span<float> map(int index) { return {&values_[start(index)], length_}; }
  [[nodiscard]] std::span<const float> map(int index) const {
    return {&values_[start(index)], length_};
  }
  [[nodiscard]] float& at(int index, cv::Point cell) {
    return values_[start(index) + cell.y * stride() + cell.x];
  }
  [[nodiscard]] float at(int index, cv::Point cell) const {
    return values_[start(index) + cell.y * stride() + cell.x];
  }

 private:
  [[nodiscard]] std::size_t start(int index) const { return margin_ + index * length_; }

  int count_;
  cv::Size size_;
  int margin_;
  std::size_t length_;
  std::vector<float> values_;
};

/// Adds one map to another of the same layout.
void add_scores(std::span<float> target, std::span<const float> more);

}  // namespace kinfant::tracking
