#pragma once

#include <filesystem>

#include "video/ffmpeg.h"
#include "video/picture.h"

namespace kinfant::video {

/// What a display matrix asks for, to the nearest quarter turn.
struct Orientation {
  bool mirrored = false;  // Left and right, before the turn.
  int quarter_turns = 0;  // Clockwise, 0 to 3.
};

/// Makes a stream's decoded frames into the pictures that a player shows.
///
/// The first frame sets the size and the orientation. A later frame of another shape is centred
/// and scaled to fit, never stretched.
class Presenter {
 public:
  /// The stream must outlive it. This and `present` throw InputError for too large a picture.
  Presenter(std::filesystem::path path, const AVStream& stream, const AVFrame& first);

  [[nodiscard]] cv::Size size() const { return size_; }
  [[nodiscard]] Orientation orientation() const { return orientation_; }

  /// Keeps planar Y'CbCr as it is, and converts anything else to RGB.
  [[nodiscard]] Picture present(Owned<AVFrame> frame);

 private:
  [[nodiscard]] cv::Size shown_size(const AVFrame& frame) const;
  [[nodiscard]] cv::Matx33d picture_to_frame(const AVFrame& frame) const;
  [[nodiscard]] Owned<AVFrame> to_rgb(const AVFrame& frame);

  std::filesystem::path path_;
  const AVStream& stream_;
  Orientation orientation_;
  cv::Size size_;
  Owned<SwsContext> scaler_;
};

}  // namespace kinfant::video
