#pragma once

#include <memory>
#include <opencv2/core/mat.hpp>

namespace kinfant::video {

/// A rectangle of pixels cut from a picture at any angle and scale, mirrored or not.
struct View {
  cv::Matx23d to_picture;  // From the view's pixels to the picture's.
  cv::Size size;
};

/// One picture as a player shows it: upright, with square pixels. The centre of its top left
/// pixel is (0, 0).
///
/// It keeps the decoder's own planes and converts only what a view covers. Copies share the
/// pixels, which never change, so any thread may use one.
class Picture {
 public:
  struct Planes;

  explicit Picture(std::shared_ptr<const Planes> planes);

  /// From 8-bit RGB pixels.
  [[nodiscard]] static Picture from_rgb(const cv::Mat& rgb);

  [[nodiscard]] cv::Size size() const;

  /// The view as 8-bit RGB, without aliasing where it shrinks the picture. Black outside it.
  [[nodiscard]] cv::Mat rgb(const View& view) const;

  /// The same for a view of the whole picture, several times quicker and fit only for watching:
  /// fine patterns may alias, and colours lie a fraction of a pixel off.
  [[nodiscard]] cv::Mat quick_rgb(const View& view) const;

  /// The view's brightness, 0 to 255, likewise.
  [[nodiscard]] cv::Mat gray(const View& view) const;

  /// Its brightness in a small square of cells, the way up that it is stored, for comparing
  /// pictures.
  [[nodiscard]] cv::Mat thumbnail() const;

  /// The view of the whole picture at its own size.
  [[nodiscard]] View whole() const;

 private:
  std::shared_ptr<const Planes> planes_;
};

}  // namespace kinfant::video
