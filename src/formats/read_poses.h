#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/finding.h"
#include "core/pose_track.h"

namespace kinfant {

struct PoseReadOptions {
  /// Needed where the file holds no times. Where it does, this has to agree with them.
  std::optional<double> fps;
  /// Width and height in pixels. Needed where coordinates are fractions of them, else unused.
  std::optional<Point> picture_size;
  /// The joint that a point of the file is, by the file's name for it. Overrules the synonyms.
  std::map<std::string, std::string> joint_names;
  /// Among several people, the infant's track name or id in the file; empty to go by geometry.
  std::string person;
  /// Among several people, a point on the infant, in pixels.
  std::optional<Point> subject;
};

struct PoseReadResult {
  /// One slot for every frame from the first to the last, with time from 0. Its `source` is the
  /// file's own, or else names the tool whose format this is.
  PoseTrack track;
  std::string format;             // For people, such as "DeepLabCut CSV".
  std::vector<Finding> findings;  // What the user should know, such as who was followed.
  int first_frame = 0;            // The file's own number for the first slot.
  int tracker_revision = 0;       // 0 unless the file names one.
};

/// Whether `path` is for `read_poses` and not for the video reader: a folder, text or HDF5. It
/// reads only the first bytes. Throws InputError if the file is absent, empty or unreadable.
[[nodiscard]] bool is_pose_input(const std::filesystem::path& path);

/// Reads the infant's poses from a file or a folder of frames, in any format that
/// docs/pose-formats.md lists, recognised from its content. Throws InputError. Where neither the
/// file nor the options give a frame rate, `rate_hz` is asked, unless it is empty.
[[nodiscard]] PoseReadResult read_poses(const std::filesystem::path& path, PoseReadOptions options,
                                        const std::function<double()>& rate_hz = {});

/// SHA-256 of a file, or of the numbers and contents of the frame files that `read_poses` takes
/// from a folder.
[[nodiscard]] std::string sha256_of_input(const std::filesystem::path& path);

}  // namespace kinfant
