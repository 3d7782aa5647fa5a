#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "kinfant/pose_track.h"

namespace kinfant {

/// The confidence of a joint that is labelled as not visible. Any other label has 1.
inline constexpr double kUnseenLabel = 0.5;

/// One body in a still picture.
struct ImagePose {
  std::int64_t image_id = 0;
  std::int64_t category_id = 1;
  std::string file_name;
  std::vector<Keypoint> keypoints;  // In the skeleton's order. An unlabelled one is missing.
  int width = 0;                    // Of the picture as it was labelled, or 0 if that is not known.
  int height = 0;
  std::string source;  // The video or the infant that it is a picture of, if that is known.
};

struct ImagePoses {
  Skeleton skeleton;
  std::vector<ImagePose> poses;
};

}  // namespace kinfant
