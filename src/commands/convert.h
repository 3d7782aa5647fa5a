#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/progress.h"
#include "formats/read_pose_file.h"

namespace kinfant::commands {

enum class ConvertTarget { kKinfant, kDeepLabCut, kOpenPose };

struct ConvertRequest {
  std::filesystem::path input;
  std::filesystem::path output;  // A file or, for OpenPose, a folder of frames.
  ConvertTarget target = ConvertTarget::kKinfant;
  PoseReadOptions poses;
};

struct ConvertSummary {
  std::string input_format;
  int frame_count = 0;
  int point_count = 0;
  std::vector<std::string> notes;  // Who was followed, and what the output cannot hold.
};

/// Rewrites the infant's poses in another format, whole or not at all.
///
/// It replaces only an earlier output in the same format. Throws InputError if the output is the
/// input, or is or holds anything else.
ConvertSummary convert(const ConvertRequest& request, const Progress& progress);

}  // namespace kinfant::commands
