#pragma once

#include <span>
#include <vector>

#include "kinfant/track_correction.h"
#include "tracking/adapt/labelled_look.h"
#include "tracking/network/pose_network.h"
#include "video/video_reader.h"

// The three kinds of picture that a network is tuned on.

namespace kinfant::tracking {

/// A crop around the body, and the picture as a search first sees it. The labels must have both
/// shoulders and both hips. `network` labels the joints that the annotations' skeleton lacks, so
/// that it does not forget them.
[[nodiscard]] std::vector<LabelledLook> label_still(const video::Picture& picture,
                                                    const Pose& labels, const Skeleton& skeleton,
                                                    const PoseNetwork& network);

/// Follows the infant for its first half minute in a video, and labels up to `most` crops as for
/// adapting. None if no infant is found that moves.
[[nodiscard]] std::vector<LabelledLook> label_video(const video::FrameSource& frames,
                                                    const PoseNetwork& network, int most,
                                                    int threads);

/// A video's track, as a study has it.
struct TrackToLabel {
  const PoseTrack& track;    // With its corrections.
  const PoseTrack& trusted;  // The same after the quality checks.
  std::span<const Observations> observed;
  std::span<const TrackCorrection> corrections;
  std::span<const Stretch> usable;
  double mirror_width_px = kMissing;  // The picture's, if the track is of its mirror image.
};

/// Up to `most_corrected` corrected frames, and up to `most` from the first half minute of usable
/// time, in the order of their times. They have no pictures yet.
[[nodiscard]] std::vector<LabelledLook> label_track(const TrackToLabel& tracked, cv::Size size,
                                                    int most_corrected, int most);

/// Gives each look its picture, from the frame at its time. Those past the video's end are dropped.
[[nodiscard]] std::vector<LabelledLook> with_pictures(std::vector<LabelledLook> looks,
                                                      const video::FrameSource& frames);

/// No more than `most`, evenly spread.
template <typename T>
[[nodiscard]] std::vector<T> evenly_thinned(std::vector<T> all, std::size_t most) {
  std::vector<T> some;
  const std::size_t count = std::min(most, all.size());
  some.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    some.push_back(std::move(all[(2 * i + 1) * all.size() / (2 * count)]));
  }
  return some;
}

}  // namespace kinfant::tracking
