#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "kinfant/finding.h"
#include "video/picture.h"

namespace kinfant::video {

struct VideoFrame {
  Picture picture;
  double time_s = 0;  // From 0 at the first frame; strictly increasing.
  // These two are set by `DistinctPictures`.
  int repeats = 0;  // How many frames after it showed the same picture.
  bool after_cut = false;
};

/// Gives a video's frames in order, and then nothing.
using FrameSource = std::function<std::optional<VideoFrame>()>;

/// The comment tag of a video on which Kinfant has drawn a track.
inline constexpr const char* kOverlayComment = "kinfant overlay";

struct VideoInfo {
  cv::Size size;          // As a player shows it.
  double duration_s = 0;  // As the header claims, for progress only; 0 if it claims none.
  int rotation_deg = 0;   // The clockwise turn that the display matrix asks for.
  bool mirrored = false;  // Whether the display matrix mirrors left and right, before the turn.
  std::string comment;    // The container's comment tag; empty if it has none.
};

struct VideoOptions {
  int threads = 1;  // For the decoder. With 1 it starts no thread.
};

/// Streams the frames of a local video file.
class VideoReader {
 public:
  /// Throws InputError, naming the cause, for a file that is no readable video, of which not one
  /// frame can be decoded, or whose header is past a limit in core/limits.h.
  explicit VideoReader(const std::filesystem::path& path, const VideoOptions& options = {});
  VideoReader(VideoReader&&) noexcept;
  ~VideoReader();

  [[nodiscard]] const VideoInfo& info() const;

  /// The next frame, or nothing at the end. Throws InputError if a limit is passed.
  [[nodiscard]] std::optional<VideoFrame> next();

  /// What was wrong with the file so far. A finding's stretch holds pictures that are not to be
  /// trusted.
  [[nodiscard]] std::vector<Finding> findings() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace kinfant::video
