#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/finding.h"
#include "core/pose_track.h"

namespace kinfant {

/// It rises whenever another tool's file would be read as other poses, and `batch` then reads it
/// again.
inline constexpr int kReaderRevision = 2;

/// Codes of findings: the poses were projected from 3D, or changed after Kinfant had tracked them.
inline constexpr std::string_view kFrom3dCode = "poses_from_3d";
inline constexpr std::string_view kEditedCode = "poses_edited";

/// What stands for the tracker of edited poses.
inline constexpr std::string_view kEditedSource = "edited";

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
  /// The order of points that a file only numbers, such as "body25b"; empty to go by anatomy.
  std::string skeleton;
};

struct PoseReadResult {
  /// One slot for every frame from the first to the last, with time from 0. Its `source` is the
  /// file's own, or else names the tool whose format this is.
  PoseTrack track;
  std::string format;  // For people, such as "DeepLabCut CSV".
  std::vector<Finding>
      findings;  // What the user should know, such as who was followed, and what the file carries.
  int first_frame = 0;       // The file's own number for the first slot.
  int tracker_revision = 0;  // 0 unless the file names one.
  std::string skeleton;      // What named the points of a file that only numbers them.
};

/// Whether `path` is for `read_poses` and not for the video reader: a folder, text, HDF5 or NumPy.
/// It reads only the first bytes. Throws InputError if the file is absent, empty or unreadable.
[[nodiscard]] bool is_pose_input(const std::filesystem::path& path);

/// Whether a folder's numbered files are the frames of one recording, going by the first with
/// anybody.
[[nodiscard]] bool is_folder_of_frames(const std::filesystem::path& folder);

/// Reads the infant's poses from a file or a folder of frames, in any format that
/// docs/reference/pose-formats.md lists, recognised from its content. Throws InputError. Where
/// neither the file nor the options give a frame rate, `rate_hz` is asked, unless it is empty.
[[nodiscard]] PoseReadResult read_poses(const std::filesystem::path& path, PoseReadOptions options,
                                        const std::function<double()>& rate_hz = {});

/// SHA-256 of a file, or of the numbers and contents of the frame files that `read_poses` takes
/// from a folder.
[[nodiscard]] std::string sha256_of_input(const std::filesystem::path& path);

}  // namespace kinfant
