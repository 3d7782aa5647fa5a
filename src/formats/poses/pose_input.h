#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/read_pose_file.h"
#include "formats/table.h"

namespace kinfant::formats {

/// A name's last run of digits, as in "clip2_000017_keypoints.json", and what stands before it.
struct NumberedName {
  std::string prefix;
  std::optional<double> number;
};

[[nodiscard]] NumberedName split_number(std::string_view name);

struct FrameFile {
  double number = 0;
  std::filesystem::path path;
};

/// The files of a folder that hold one frame each, in order: JSON files, or else text files. They
/// may be in the folder in which a tool keeps them, such as YOLO's "labels".
/// Throws InputError if there are none, if they are of two recordings, or past the limits.
[[nodiscard]] std::vector<FrameFile> list_frame_files(const std::filesystem::path& folder);

/// Empty for an empty text file, which is a frame with nobody. Throws InputError.
[[nodiscard]] std::string read_frame_file(const FrameFile& file);

[[nodiscard]] bool is_hdf5(std::string_view first_bytes);

/// A file or a folder, opened as far as its kind alone allows, for each format to look at.
struct PoseInput {
  enum class Kind { kTable, kJson, kHdf5, kNumPy, kFolder };

  PoseInput(std::filesystem::path input_path, PoseReadOptions read_options);
  PoseInput(const PoseInput&) = delete;  // `table` points into `content`.
  PoseInput& operator=(const PoseInput&) = delete;

  [[nodiscard]] bool frames_end_with(std::string_view ending) const;

  std::filesystem::path path;
  PoseReadOptions options;
  Kind kind = Kind::kFolder;
  std::string content;               // Not of HDF5. Of a folder, its first frame with anybody.
  std::string content_name;          // The file that `content` is from, for messages.
  std::optional<TableReader> table;  // At its header.
  std::vector<FrameFile> frames;     // Of a folder.
};

}  // namespace kinfant::formats
