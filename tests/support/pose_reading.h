#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "formats/read_pose_file.h"
#include "pose_samples/pose_samples.h"
#include "support/errors.h"
#include "support/files.h"

// For the tests of the pose readers.

namespace kinfant {

inline const PoseReadOptions kSampleOptions = {.fps = kSampleFps,
                                               .picture_size = kSamplePictureSize};

inline formats::PoseReadResult read_text_as_poses(std::string_view content,
                                                  const PoseReadOptions& options = {}) {
  const TempFolder folder;
  return formats::read_pose_file(folder.write("p", content), options);
}

inline auto reading(std::string content, const PoseReadOptions& options = {.fps = 30}) {
  return [content = std::move(content), options] { read_text_as_poses(content, options); };
}

inline std::vector<double> limb_positions(const PoseTrack& track) {
  std::vector<double> numbers;
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    for (const Joint joint : kLimbJoints) {
      numbers.insert(numbers.end(),
                     {track.position(frame, joint).x, track.position(frame, joint).y});
    }
  }
  return numbers;
}

/// Matches the `limb_positions` of the same motion.
inline auto are_those_of(const PoseTrack& track, double tolerance = 1e-9) {
  return testing::Pointwise(testing::NanSensitiveDoubleNear(tolerance), limb_positions(track));
}

inline std::vector<std::string> codes_of(const formats::PoseReadResult& read) {
  std::vector<std::string> codes;
  codes.reserve(read.findings.size());
  for (const Finding& finding : read.findings) {
    codes.push_back(finding.code);
  }
  return codes;
}

/// A table with a row for each frame. `titles` gets each point's name, and `cells` gives as many
/// cells for a frame and the index of a point.
template <typename Cells>
std::string table_of(const PoseTrack& track, std::string_view titles, Cells cells) {
  std::string text = "frame";
  for (const std::string& name : track.skeleton().names()) {
    text += ',' + fmt::format(fmt::runtime(titles), name);
  }
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    text += fmt::format("\n{}", frame);
    for (int index = 0; index < track.skeleton().size(); ++index) {
      text += ',' + cells(frame, index);
    }
  }
  return text + '\n';
}

}  // namespace kinfant
