#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "kinfant/control.h"
#include "kinfant/recording.h"

namespace kinfant {

struct PoseReadOptions {
  /// Needed where the file holds no times. Where it does, this has to agree with them.
  std::optional<double> fps;
  /// Width and height in pixels. Needed where coordinates are fractions of them, else unused.
  std::optional<Point> picture_size;
  /// The joint that a point of the file is, by the file's name for it. Overrides the synonyms.
  std::map<std::string, std::string> joint_names;
  /// Among several people, the infant's track name or id in the file; empty to go by geometry.
  std::string person;
  /// Among several people, a point on the infant, in pixels.
  std::optional<Point> subject;
  /// The order of points that a file only numbers, such as "body25b"; empty to go by anatomy.
  std::string skeleton;
};

/// Reads the infant's poses from a file or a folder of frames, in any format that the manual lists
/// under "Pose formats". The format is recognised from the content. Kinfant's own poses.csv brings
/// along the motion.csv and left-out stretches beside it.
///
/// Throws InputError if the file is damaged, or lacks something that `options` does not give.
[[nodiscard]] KINFANT_API Recording read_poses(const std::filesystem::path& path,
                                               const PoseReadOptions& options = {},
                                               const Control& control = {});

/// Writes Kinfant's pose file, whole or not at all, replacing any file of that name. `read_poses`
/// gives back exactly the same numbers. Throws InputError if it cannot be written.
KINFANT_API void write_poses(const Recording& recording, const std::filesystem::path& path);

}  // namespace kinfant
