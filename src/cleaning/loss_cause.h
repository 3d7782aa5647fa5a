#pragma once

#include <optional>

#include "cleaning/incident.h"
#include "kinfant/pose_track.h"

namespace kinfant::cleaning {

/// Where missing joints were.
enum class LossPlace { kUnknown, kAtEdge, kInPicture };

/// What they did as they went missing.
enum class LossPace { kUnknown, kMoving, kAtRest };

/// What poses tell of why joints are missing. They cannot tell a cover from a tracker's failure.
struct LossCause {
  LossPlace place = LossPlace::kUnknown;
  LossPace pace = LossPace::kUnknown;
};

/// Answers from what the tracker saw.
class LossCauses {
 public:
  /// Without the picture's width and height in pixels, every place is unknown.
  LossCauses(PoseTrack seen, std::optional<Point> picture_size);

  /// What holds for two thirds of the frames of `stretch` in which the `joints` are missing.
  [[nodiscard]] LossCause of(JointSet joints, Stretch stretch) const;

 private:
  [[nodiscard]] double inset(Point pixel) const;
  [[nodiscard]] double speed_beside(Joint joint, int frame, int away) const;
  [[nodiscard]] LossPlace place_of(Joint joint, numeric::Run gap) const;
  [[nodiscard]] LossPace pace_of(Joint joint, numeric::Run gap) const;

  PoseTrack seen_;
  Point picture_size_;
  double trunk_px_;
};

}  // namespace kinfant::cleaning
