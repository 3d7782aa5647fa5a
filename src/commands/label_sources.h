#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/progress.h"
#include "formats/read_pose_file.h"
#include "kinfant/finding.h"
#include "tracking/pose.h"

namespace kinfant::commands {

/// The infant's labels in one still image, or in one frame of a video.
struct LabelledImage {
  Pose labels;
  std::filesystem::path still;  // Empty for a frame.
  int frame = 0;
};

/// One input of `tracker train`, with the labels that can be learned from.
struct LabelSource {
  std::filesystem::path video;  // Empty for annotations of stills.
  std::filesystem::path labels_file;
  int last_frame = 0;  // The last that the labels' file has a place for,
  double frame_s = 0;  // and the mean time from one to the next there.
  std::string kind;    // Who made the labels, such as "model-labelled by openpose".
  bool simulated = false;
  std::vector<LabelledImage> images;
  std::vector<std::string> left_out;  // Sentences that name an image or a video, and the cause.
};

struct LabelOptions {
  std::filesystem::path images;  // Of annotations; empty for their own folder, or "images" in it.
  PoseReadOptions poses;
  Stretch trim{0, std::numeric_limits<double>::infinity()};  // Of each video.
};

/// Without the joints that their tracker was unsure of.
[[nodiscard]] Pose labels_from(const Skeleton& skeleton, std::span<const Keypoint> keypoints);

/// The image of this name in `images` or, if that is empty, near its annotations. Throws
/// InputError.
[[nodiscard]] std::filesystem::path find_still(const std::filesystem::path& annotations,
                                               const std::filesystem::path& name,
                                               const std::filesystem::path& images);

/// Reads COCO keypoint annotations, or the pose file that has the stem of a video and lies beside
/// it. Throws InputError, naming the image where one is to blame.
[[nodiscard]] LabelSource read_label_source(const std::filesystem::path& input,
                                            const LabelOptions& options, const Progress& progress);

/// `count` images in all: as many from each source as it has or as the others give, evenly spread.
[[nodiscard]] std::vector<LabelSource> thinned(std::vector<LabelSource> sources, int count);

}  // namespace kinfant::commands
