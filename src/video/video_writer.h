#pragma once

#include <filesystem>
#include <memory>
#include <opencv2/core/mat.hpp>
#include <string>

namespace kinfant::video {

inline constexpr int kLeastVideoSide = 16;  // One macroblock.

struct VideoWriterOptions {
  cv::Size size;  // Both sides even, and at least `kLeastVideoSide`.
  double rate_hz = 30;
  std::string comment;  // For the container's comment tag.
  int quantiser = 18;   // Of 0 to 51; at this level the loss is hard to see.
  int key_frame_interval = 60;
  /// Whether each frame comes with its own time. `rate_hz` then gives only the last one's length.
  bool timed = false;
  bool exact = true;  // Else it is quicker, and its bytes may depend on the processor.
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

  /// The same for a `timed` video. Times rise from 0, and are kept to a 90,000th of a second.
  void write(const cv::Mat& rgb, double time_s);

  void finish();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace kinfant::video
