#pragma once

#include <optional>
#include <string>

#include "kinfant/point.h"

namespace kinfant {

/// Which infant and which part of a video are analysed, and how poses.csv relates to the video.
///
/// The two share one clock, from 0 at the video's first frame, and one row is one frame. Rows
/// outside the trim are empty, and may end before the video does. They share their pixels too,
/// those of the picture as a player shows it, unless `mirror` is set.
struct RecordingView {
  std::optional<Point> subject;  // A point on the infant, in the video's pixels.
  /// The clockwise turn that brings the infant head-up. It only guides the tracker: the poses are
  /// not turned.
  std::optional<double> rotate_deg;
  /// The poses are flipped: x in the video is its width, less 1, less x in poses.csv.
  bool mirror = false;
  std::optional<double> start_s;
  std::optional<double> end_s;
};

/// What a person has said of a recording in review. Each part that is set overrules the sheet.
struct RecordingCorrection {
  std::optional<std::string> infant;
  std::optional<int> age_days;        // Post-term.
  std::optional<RecordingView> view;  // As a whole: what it leaves empty is left to Kinfant.
};

}  // namespace kinfant
