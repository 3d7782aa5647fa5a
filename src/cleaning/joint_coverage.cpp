#include "cleaning/joint_coverage.h"

#include "cleaning/sightings.h"
#include "cleaning/stretches.h"

namespace kinfant::cleaning {

std::vector<JointCoverage> joint_coverage(const PoseTrack& trusted,
                                          std::span<const Stretch> usable) {
  const std::vector<bool> inside = within(usable, trusted.times_s());
  const double frame_s = trusted.median_step_s();
  // Where only every second or third frame has a pose, each pose stands for them all.
  constexpr double kMaxSteps = 1.4;
  const double pose_s = 1 / frame_rate_of(trusted).typical_hz;
  std::vector<double> seen_s(trusted.skeleton().size(), 0);
  double total_s = 0;
  for (int frame = 0, posed = 0; frame < trusted.frame_count(); ++frame) {
    const double lasts_s =
        inside[frame] ? stretch_of({frame, frame + 1}, trusted.times_s(), frame_s).duration_s() : 0;
    total_s += lasts_s;
    const double since_s = trusted.time_s(frame) - trusted.time_s(posed);
    posed = !infant_seen(trusted, frame) && since_s + frame_s < kMaxSteps * pose_s ? posed : frame;
    for (int index = 0; index < std::ssize(seen_s); ++index) {
      seen_s[index] += trusted.at(posed, index).present() ? lasts_s : 0;
    }
  }
  std::vector<JointCoverage> coverage;
  coverage.reserve(seen_s.size());
  for (std::size_t index = 0; index < seen_s.size(); ++index) {
    coverage.push_back(
        {trusted.skeleton().names()[index], total_s > 0 ? seen_s[index] / total_s : 0});
  }
  return coverage;
}

}  // namespace kinfant::cleaning
