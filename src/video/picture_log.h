#pragma once

#include <vector>

#include "kinfant/finding.h"

namespace kinfant::video {

/// How far a picture's thumbnail differs from an earlier one, in grey levels.
struct PictureChange {
  double all = 0;         // The root mean square,
  double moved = 0;       // and that without what noise and compression give.
  double mean_moved = 0;  // It grows in proportion to a limb's step.
};

struct LoggedPicture {
  int frame = 0;      // The first that shows it.
  double time_s = 0;  // When it was taken.
  PictureChange change;
  bool after_cut = false;
};

/// A video's frames, and the pictures among them that are no repeats.
struct PictureLog {
  std::vector<double> frame_times_s;
  std::vector<LoggedPicture> pictures;

  [[nodiscard]] int repeat_count() const {
    return static_cast<int>(frame_times_s.size() - pictures.size());
  }
};

/// A picture that stays for longer is frozen, or shows a scene at rest.
inline constexpr double kLongestRepeatS = 0.21;

/// From one picture to the next.
struct PictureStep {
  double end_s = 0;
  double length_s = 0;
  double change = 0;  // Its `mean_moved`.
};

/// Only where something clearly moves is it known which frames are repeats.
[[nodiscard]] std::vector<PictureStep> steps_in_movement(const PictureLog& log);

/// The median rate of those steps. NaN if they are too few.
[[nodiscard]] double picture_rate_hz(const PictureLog& log);

/// `frozen_picture` and `cut`, with the stretches to leave out.
[[nodiscard]] std::vector<Finding> freezes_and_cuts(const PictureLog& log);

}  // namespace kinfant::video
