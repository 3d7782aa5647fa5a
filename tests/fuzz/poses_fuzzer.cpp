// Any text or NumPy file is poses or an InputError, and poses can be written as a file that reads
// again. It keeps its files in the working folder.

#include <cstdint>
#include <cstdlib>
#include <fstream>

#include "core/error.h"
#include "formats/pose_writers.h"
#include "formats/poses/pose_input.h"
#include "formats/read_pose_file.h"

namespace kinfant {
namespace {

namespace fs = std::filesystem;

// At this rate the limit on duration keeps tracks short, and so the runs quick.
const PoseReadOptions kOptions = {.fps = 0.5, .picture_size = Point{640, 480}};

fs::path put(const fs::path& path, std::string_view content) {
  fs::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << content;
  return path;
}

std::optional<formats::PoseReadResult> try_to_read(const fs::path& path,
                                                   const PoseReadOptions& options) {
  try {
    return formats::read_pose_file(path, options);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void check(std::string_view content) {
  const bool json = content.starts_with('{') || content.starts_with('[');
  const fs::path file = put(json ? "json/1.json" : "text/a_1.txt", content);
  static_cast<void>(try_to_read(file.parent_path(), kOptions));  // As one frame of a folder.
  PoseReadOptions options = kOptions;
  if (content.find("time") != std::string_view::npos || content.starts_with("PK")) {
    options.fps.reset();
  }
  if (content.ends_with(' ')) {
    options.subject = Point{300, 250};
  }
  const std::optional<formats::PoseReadResult> read = try_to_read(file, options);
  constexpr int kFewFrames = 100;
  if (!read || read->track.frame_count() > kFewFrames) {
    return;
  }
  const PoseTrack& track = read->track;
  const fs::path written =
      put("output/poses.csv", formats::to_kinfant_csv(track, {.findings = read->findings}));
  const PoseTrack again =
      formats::read_pose_file(written, {.picture_size = options.picture_size}).track;
  if (again.times_s() != track.times_s() || again.skeleton().size() != track.skeleton().size()) {
    std::abort();
  }
}

}  // namespace
}  // namespace kinfant

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view content(reinterpret_cast<const char*>(data), size);
  if (kinfant::formats::is_hdf5(content)) {
    return -1;  // That parser is the HDF5 library's.
  }
  kinfant::check(content);
  return 0;
}
