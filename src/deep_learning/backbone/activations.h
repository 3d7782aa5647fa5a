#pragma once

#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <new>

namespace kinfant::deep_learning {

/// The output of a layer for one image, pixel by pixel, with each pixel's channels side by side.
class Activations {
 public:
  /// Its values are not set.
  Activations(int height, int width, int channels)
      : height_(height),
        width_(width),
        channels_(channels),
        values_(hwy::AllocateAligned<float>(size() + kSpare)) {
    if (!values_) {
      throw std::bad_alloc();
    }
    std::fill_n(values_.get() + size(), kSpare, 0);
  }

  [[nodiscard]] static Activations zeros(int height, int width, int channels) {
    Activations map(height, width, channels);
    std::fill_n(map.pixel(0), map.size(), 0);
    return map;
  }

  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int channels() const { return channels_; }
  [[nodiscard]] std::size_t pixel_count() const { return std::size_t{1} * height_ * width_; }
  [[nodiscard]] std::size_t size() const { return pixel_count() * channels_; }

  /// Pixels are counted row by row. Two whole vectors may be read from any value.
  [[nodiscard]] float* pixel(std::size_t index) { return values_.get() + index * channels_; }
  [[nodiscard]] const float* pixel(std::size_t index) const {
    return values_.get() + index * channels_;
  }

 private:
  static constexpr std::size_t kSpare = 32;

  int height_;
  int width_;
  int channels_;
  hwy::AlignedFreeUniquePtr<float[]> values_;
};

}  // namespace kinfant::deep_learning
