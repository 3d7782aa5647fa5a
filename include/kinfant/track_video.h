#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "kinfant/control.h"
#include "kinfant/recording.h"

namespace kinfant {

/// Your own way of finding joints in a picture, in place of the pose network. Kinfant searches for
/// the infant with it, and solves the track from its answers and the optical flow.
///
/// With several `threads`, they call it at once.
class KINFANT_API PoseEstimator {
 public:
  /// A crop is three quarters as wide as it is high. Once the infant is found, it is head-up in it.
  static constexpr int kCropWidth = 192;
  static constexpr int kCropHeight = 256;

  virtual ~PoseEstimator() = default;

  /// Names the tracker in poses and results. A screening model scores only its own tracker's poses,
  /// so change the name when the estimator changes.
  [[nodiscard]] virtual std::string name() const = 0;

  /// The points that it gives. Those that are no `Joint` are ignored.
  [[nodiscard]] virtual Skeleton skeleton() const = 0;

  /// One keypoint for each of the skeleton's points, in the crop's pixels. `rgb` holds the crop row
  /// by row, with three bytes to a pixel. A confidence runs from 0 to 1: below 0.3 the joint should
  /// be wrong more often than right, and from 0.5 up nearly always right.
  [[nodiscard]] virtual std::vector<Keypoint> estimate(std::span<const std::uint8_t> rgb) const = 0;
};

enum class TrackerKind {
  kNetwork,  // A pose network, or a `PoseEstimator`, with optical flow.
  kParts,    // A deformable part model.
  kFlow,     // Six body segments in place of joints, followed by optical flow.
};

/// Which pose network to run, and where.
struct NetworkOptions {
  std::string model;  // A listed name or a file; empty for the default. It also names a part model.
  std::string family;  // Empty to take it from the list, or else from the network's outputs.
  Device device = Device::kCpu;
  bool offline = false;  // Whether missing weights are an error, and not downloaded.
};

struct TrackerOptions {
  TrackerKind kind = TrackerKind::kNetwork;
  std::filesystem::path seed_points;  // For the flow tracker; empty to have the network place them.
  NetworkOptions network;
  std::shared_ptr<const PoseEstimator> estimator;  // If set, `network` is unused.
  std::optional<Point> subject;  // Among several people, a point on the infant, in pixels.
  bool per_frame = false;        // Whether each frame's joints are taken as found, without flow.
  bool adapt = true;  // Whether the network may adapt to the video, where it `can_adapt`.
  int threads = 1;

  [[nodiscard]] bool can_adapt() const {
    return kind != TrackerKind::kParts && !per_frame && !estimator;
  }
};

/// Tracks the infant in a video, with one frame of poses for each of the video's. The same video
/// and options give the same poses, whatever the number of threads. A video without an infant is a
/// result: its joints are missing.
///
/// The only file that it writes is the pose network, which it downloads into the user's models
/// folder on first use. Throws InputError or Interrupted.
[[nodiscard]] KINFANT_API Recording track_video(const std::filesystem::path& path,
                                                const TrackerOptions& options = {},
                                                const Overrides& overrides = {},
                                                const Control& control = {});

}  // namespace kinfant
