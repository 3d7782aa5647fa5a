#include "video/picture.h"

#include <cstdint>
#include <opencv2/imgproc.hpp>

#include "video/planes.h"

namespace kinfant::video {
namespace {

/// All work on images starts from a picture. OpenCV's own threads would exceed the caller's bound.
void keep_opencv_to_this_thread() {
  [[maybe_unused]] static const bool done = (cv::setNumThreads(0), true);
}

/// Sets every pixel that lies off the picture to black.
void blank_uncovered(cv::Mat& image, const std::vector<cv::Range>& covered) {
  const std::size_t pixel_bytes = image.elemSize();
  for (int y = 0; y < image.rows; ++y) {
    uchar* row = image.ptr(y);
    std::fill(row, row + covered[y].start * pixel_bytes, 0);
    std::fill(row + covered[y].end * pixel_bytes, row + image.cols * pixel_bytes, 0);
  }
}

/// cv::transform would round differently on each kind of processor.
cv::Mat mixed(const std::array<cv::Mat, 3>& channels, cv::Range rows, const cv::Matx34f m) {
  const auto* a = channels[0].ptr<std::uint16_t>(rows.start);
  const auto* b = channels[1].ptr<std::uint16_t>(rows.start);
  const auto* c = channels[2].ptr<std::uint16_t>(rows.start);
  std::array<cv::Mat, 3> signals;
  for (int i = 0; i < 3; ++i) {
    signals[i].create(rows.size(), channels[0].cols, CV_32F);
    auto* out = signals[i].ptr<float>();
    for (std::size_t at = 0, count = signals[i].total(); at < count; ++at) {
      out[at] = m(i, 0) * a[at] + m(i, 1) * b[at] + m(i, 2) * c[at] + m(i, 3);
    }
  }
  cv::Mat signal;
  cv::merge(signals.data(), signals.size(), signal);
  return signal;
}

/// The whole plane, in a view that is only turned by quarters or mirrored against it.
cv::Mat resized_plane(const Plane& plane, const cv::Matx23d& to_picture, cv::Size size) {
  const cv::Matx22d axes =
      plane.from_picture.get_minor<2, 2>(0, 0) * to_picture.get_minor<2, 2>(0, 0);
  const bool transposed = std::abs(axes(0, 1)) > std::abs(axes(0, 0));
  const cv::Size stored = transposed ? cv::Size(size.height, size.width) : size;
  cv::Mat samples = plane.samples;
  while (samples.cols > 2 * stored.width && samples.rows > 2 * stored.height) {
    cv::resize(samples, samples, samples.size() / 2);
  }
  cv::Mat result;
  cv::resize(samples, result, stored);
  if (transposed) {
    result = result.t();
  }
  for (const int axis : {0, 1}) {
    if (axes(0, axis) + axes(1, axis) < 0) {
      cv::flip(result, result, 1 - axis);
    }
  }
  return result;
}

}  // namespace

Picture::Planes rgb_planes(const cv::Mat& rgb, cv::Size size, const cv::Matx33d& from_picture) {
  CV_Assert(rgb.type() == CV_8UC3 && !rgb.empty());
  keep_opencv_to_this_thread();
  constexpr float kGain = 1.0F / (255 << 8);
  Picture::Planes planes{.size = size,
                         .luma = {.from_picture = from_picture},
                         .to_gray = {kGain, 0},
                         .to_rgb = cv::Matx34f::eye() * kGain};
  cv::cvtColor(rgb, planes.luma.samples, cv::COLOR_RGB2GRAY);
  std::array<cv::Mat, 3> channels;
  cv::split(rgb, channels.data());
  for (int i = 0; i < 3; ++i) {
    planes.channels[i] = {.samples = channels[i], .from_picture = from_picture};
  }
  return planes;
}

Picture::Picture(std::shared_ptr<const Planes> planes) : planes_(std::move(planes)) {
  keep_opencv_to_this_thread();
}

Picture Picture::from_rgb(const cv::Mat& rgb) {
  return Picture(std::make_shared<Planes>(rgb_planes(rgb, rgb.size(), cv::Matx33d::eye())));
}

cv::Size Picture::size() const { return planes_->size; }

View Picture::whole() const { return {.to_picture = cv::Matx23d::eye(), .size = size()}; }

cv::Mat Picture::rgb(const View& view) const {
  const std::vector<cv::Range> covered = covered_columns(planes_->luma, view);
  std::array<cv::Mat, 3> channels;
  for (int i = 0; i < 3; ++i) {
    channels[i] = resample(planes_->channels[i], view, covered);
  }
  const ToneMap* tone_map = planes_->tone_map;
  const cv::Matx34f m = planes_->to_rgb * (tone_map == nullptr ? 255.0F : 1.0F);
  constexpr int kRowsAtOnce = 16;  // They stay in the processor's cache.
  cv::Mat result(view.size, CV_8UC3);
  for (int top = 0; top < result.rows; top += kRowsAtOnce) {
    const cv::Range rows(top, std::min(top + kRowsAtOnce, result.rows));
    const cv::Mat_<cv::Vec3f> signal = mixed(channels, rows, m);
    cv::Mat_<cv::Vec3b> band = result.rowRange(rows);
    if (tone_map == nullptr) {
      signal.convertTo(band, CV_8U);
    } else {
      std::transform(signal.begin(), signal.end(), band.begin(),
                     [&](const cv::Vec3f& pixel) { return tone_map->rgb(pixel); });
    }
  }
  blank_uncovered(result, covered);
  return result;
}

cv::Mat Picture::quick_rgb(const View& view) const {
  if (planes_->tone_map != nullptr) {
    return rgb(view);
  }
  const cv::Matx23d& m = view.to_picture;
  cv::Matx34f to_rgb = planes_->to_rgb * 255.0F;
  std::array<cv::Mat, 3> channels;
  for (int i = 0; i < 3; ++i) {
    const Plane& plane = planes_->channels[i];
    resized_plane(plane, m, view.size)
        .convertTo(channels[i], CV_8U, std::ldexp(1.0, 8 - plane.bits));
    for (int row = 0; row < 3; ++row) {
      to_rgb(row, i) *= 1 << 8;
    }
  }
  cv::Mat result;
  cv::merge(channels.data(), channels.size(), result);
  cv::transform(result, result, to_rgb);
  return result;
}

cv::Mat Picture::thumbnail() const {
  constexpr int kMostCells = 80;
  constexpr int kLeastCellPx = 5;     // Compression leaves smaller ones noisy.
  constexpr int kSamplesPerCell = 4;  // Along each side. Reading every pixel would take longer.
  const int side = std::clamp(cvRound(std::sqrt(size().area())) / kLeastCellPx, 1, kMostCells);
  const Plane& luma = planes_->luma;
  cv::Mat samples;
  cv::Mat cells;
  cv::resize(luma.samples, samples, cv::Size(side, side) * kSamplesPerCell, 0, 0,
             cv::INTER_NEAREST);
  cv::resize(samples, cells, {side, side}, 0, 0, cv::INTER_AREA);
  cells.convertTo(cells, CV_8U, 255 * planes_->to_gray[0] * (1 << (16 - luma.bits)),
                  255 * planes_->to_gray[1]);
  return cells;
}

cv::Mat Picture::gray(const View& view) const {
  const std::vector<cv::Range> covered = covered_columns(planes_->luma, view);
  const cv::Mat luma = resample(planes_->luma, view, covered);
  const float gain = planes_->to_gray[0];
  const float offset = planes_->to_gray[1];
  cv::Mat result(view.size, CV_8U);
  if (const ToneMap* tone_map = planes_->tone_map) {
    for (int y = 0; y < result.rows; ++y) {
      const auto* row = luma.ptr<std::uint16_t>(y);
      std::transform(row + covered[y].start, row + covered[y].end, result.ptr(y) + covered[y].start,
                     [&](std::uint16_t sample) { return tone_map->gray(gain * sample + offset); });
    }
  } else {
    luma.convertTo(result, CV_8U, 255 * gain, 255 * offset);
  }
  blank_uncovered(result, covered);
  return result;
}

}  // namespace kinfant::video
