#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/table.h"

namespace kinfant {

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

/// The files of a folder that hold one frame each, in order: JSON files, or else text files.
/// Throws InputError if there are none, if they are of two recordings, or past the limits.
[[nodiscard]] std::vector<FrameFile> list_frame_files(const std::filesystem::path& folder);

[[nodiscard]] bool is_hdf5(std::string_view first_bytes);

/// A file or a folder, opened as far as its kind alone allows, for each format to look at.
struct PoseInput {
  enum class Kind { kTable, kJson, kHdf5, kFolder };

  explicit PoseInput(const std::filesystem::path& input_path);
  PoseInput(const PoseInput&) = delete;  // `table` points into `content`.
  PoseInput& operator=(const PoseInput&) = delete;

  std::filesystem::path path;
  Kind kind = Kind::kFolder;
  std::string content;               // Of a table or of JSON.
  std::optional<TableReader> table;  // At its header.
  std::vector<FrameFile> frames;     // Of a folder.
};

}  // namespace kinfant
