#pragma once

#include <array>
#include <memory>

#include "video/picture.h"
#include "video/resample.h"
#include "video/tone_map.h"

namespace kinfant::video {

/// What a Picture is made of. Its formulas take samples as `resample` gives them, in 16 bits.
struct Picture::Planes {
  cv::Size size;
  Plane luma;
  cv::Vec2f to_gray;                  // Gain and offset, from luma to 0 to 1.
  std::array<Plane, 3> channels;      // Y'CbCr or R'G'B'.
  cv::Matx34f to_rgb;                 // From the channels and a 1 to R'G'B' of 0 to 1.
  const ToneMap* tone_map = nullptr;  // Null for ordinary video.
  std::shared_ptr<const void> owner;  // Of the samples, if their matrices only point at them.
};

/// Copies 8-bit RGB pixels, which `from_picture` places in a picture of `size`.
[[nodiscard]] Picture::Planes rgb_planes(const cv::Mat& rgb, cv::Size size,
                                         const cv::Matx33d& from_picture);

}  // namespace kinfant::video
