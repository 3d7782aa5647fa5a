#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>

#include "tracking/network/crop.h"
#include "tracking/picture_geometry.h"

namespace kinfant::tracking {

/// The scale of a `BodyWindow`. Flow resolves about a fiftieth of one of its pixels.
inline constexpr double kWindowPxPerTrunk = 72;
inline constexpr int kWindowSidePx = 320;

/// One frame of a `BodyWindow`.
struct WindowFrame {
  video::View view;
  cv::Mat gray;
  /// Where the window has just moved: the previous frame as seen from the new place. Else empty.
  cv::Mat previous_gray;
};

/// Where the window belongs for a body at `centre`. It stays `where` it is until the body has
/// strayed from its middle, since a window that crept along would add its own movement to every
/// pixel. A default `where` is nowhere.
[[nodiscard]] Crop window_around(const Crop& where, Point centre, double trunk_px,
                                 double angle_rad);

/// A grey, head-up square around a body, at a fixed number of pixels per trunk length, so that
/// what is measured in it does not depend on the video's resolution or orientation.
class BodyWindow {
 public:
  [[nodiscard]] WindowFrame next(const video::Picture& picture, Point centre, double trunk_px,
                                 double angle_rad);

 private:
  std::optional<video::Picture> previous_;
  Crop place_;
};

}  // namespace kinfant::tracking
