#pragma once

#include <filesystem>
#include <memory>
#include <opencv2/core/mat.hpp>
#include <string>

namespace kinfant {

struct VideoWriterOptions {
  cv::Size size;  // Both sides even, and at least 16.
  double rate_hz = 30;
  std::string comment;  // For the container's comment tag.
};

/// Writes H.264 in MP4, at high quality and tagged as BT.709. The same frames give the same bytes.
///
/// Every method throws InputError if the file cannot be written. The file is playable only after
/// `finish`, so take `path` from StagedFiles::reserve.
class VideoWriter {
 public:
  VideoWriter(const std::filesystem::path& path, const VideoWriterOptions& options);
  VideoWriter(VideoWriter&&) noexcept;
  ~VideoWriter();

  /// Adds a frame of 8-bit RGB pixels, of the size in the options.
  void write(const cv::Mat& rgb);

  void finish();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace kinfant
