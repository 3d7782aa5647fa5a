#include "formats/read_poses.h"

#include <algorithm>
#include <fstream>

#include "core/error.h"
#include "core/input_file.h"
#include "core/limits.h"
#include "core/sha256.h"
#include "formats/poses/frame_times.h"
#include "formats/poses/kinfant_csv.h"
#include "formats/text.h"

namespace kinfant {
namespace fs = std::filesystem;

bool is_pose_input(const fs::path& path) {
  if (fs::is_directory(path)) {
    return true;
  }
  std::string head(std::min<std::uintmax_t>(require_input_file(path, kMaxVideoBytes), 4096), '\0');
  std::ifstream(path, std::ios::binary).read(head.data(), std::ssize(head));
  return head.starts_with("\x89HDF") || has_utf16_byte_order_mark(head) ||
         (head.find('\0') == std::string::npos && !head.starts_with("YUV4MPEG"));
}

PoseReadResult read_poses(const fs::path& path, const PoseReadOptions& options) {
  const std::string content = read_file(path, kMaxPoseFileBytes);
  const Detections found = read_kinfant_csv(TableReader(content, path.string()), path.string());
  if (found.point_names().empty() || found.frame_count() == 0) {
    throw InputError("{}: holds no poses.", path.string());
  }
  PoseTrack track(Skeleton(found.point_names()), frame_times_s(found, options.fps));
  for (int entry = 0; entry < std::ssize(found.entries()); ++entry) {
    const int frame = found.entries()[entry].frame - found.first_frame();
    std::ranges::copy(found.pose(entry), track.pose(frame).begin());
  }
  track.set_source(found.source);
  return {.track = std::move(track), .format = "Kinfant pose file"};
}

std::string sha256_of_input(const fs::path& path) { return sha256_of_file(path); }

}  // namespace kinfant
