#pragma once

#include <opencv2/core.hpp>

#include <filesystem>
#include <span>

#include "sharing/infant_place.h"
#include "tracking/network/pose_network.h"

namespace kinfant::sharing {

/// A mask of where the picture may show in one of the `shown_frames`: 255 on the trunk and the
/// limbs, and 0 around the head and everywhere else.
[[nodiscard]] cv::Mat1b body_outline(std::span<const double> times_s, const InfantPlaces& places,
                                     int frame, cv::Size size);

struct CoveredVideoRequest {
  std::filesystem::path source;  // The video that was tracked.
  std::filesystem::path output;  // From StagedFiles::reserve.
  bool mirror = false;           // Whether the poses are those of the picture flipped.
  /// Whether tracking saw someone else at some time. It does not keep all the times, and a second
  /// look can miss them, so then no frame is shown.
  bool accompanied = false;
  int threads = 1;
};

/// Writes one frame for each of the track's, without sound or tags, with the stick figure on top.
/// Only the body and its near surroundings show, and only in `shown_frames`. All else is painted
/// over in one flat colour, which unlike a blur cannot be undone.
///
/// Returns the share of the frames that show the body. Throws InputError, also if the video's
/// frames are not those of the track.
double write_covered_video(const PoseTrack& trusted, const tracking::Estimator& estimator,
                           const CoveredVideoRequest& request, const Progress& progress);

}  // namespace kinfant::sharing
