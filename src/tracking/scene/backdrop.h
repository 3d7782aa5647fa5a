#pragma once

#include <span>
#include <vector>

#include "tracking/pose.h"
#include "video/picture.h"

namespace kinfant::tracking {

/// A small copy of a picture, to tell later whether anyone else may have come.
class Backdrop {
 public:
  Backdrop(const video::Picture& picture, std::vector<Pose> bodies);

  /// Whether a later picture is the same, but for where these bodies are and were.
  [[nodiscard]] bool unchanged_in(const video::Picture& picture,
                                  std::span<const Pose> bodies) const;

 private:
  video::View view_;
  cv::Mat gray_;
  std::vector<Pose> bodies_;
};

}  // namespace kinfant::tracking
