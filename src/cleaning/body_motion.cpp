#include "cleaning/body_motion.h"

#include "cleaning/trunk.h"

namespace kinfant::cleaning {

MotionSignal to_body_motion(MotionSignal motion, const PoseTrack& trusted) {
  if (motion.samples.empty()) {
    return motion;
  }
  const std::vector<std::optional<BodyFit>> fits = fit_body_frames(trusted);
  for (std::size_t frame = 0; frame < fits.size(); ++frame) {
    MotionSample& sample = motion.samples.at(frame);
    sample = fits[frame]
                 ? MotionSample{sample.quantity, fits[frame]->to_body.apply(sample.centroid)}
                 : MotionSample{};
  }
  return motion;
}

}  // namespace kinfant::cleaning
