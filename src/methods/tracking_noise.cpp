#include "methods/tracking_noise.h"

#include "cleaning/body_track.h"
#include "core/body_segments.h"
#include "motion/noise_floor.h"

namespace kinfant::methods {

double tracking_noise(const PoseTrack& trusted) {
  return has_segments_only(trusted.skeleton())
             ? kMissing
             : motion::estimate_noise_floor(cleaning::to_body_track(trusted)).rms;
}

}  // namespace kinfant::methods
