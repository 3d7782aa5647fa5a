#include "cleaning/joint_coverage.h"

#include "cleaning/stretches.h"

namespace kinfant {

std::vector<JointCoverage> joint_coverage(const PoseTrack& trusted,
                                          std::span<const Stretch> usable) {
  const std::vector<bool> inside = within(usable, trusted.times_s());
  const double step_s = trusted.median_step_s();
  std::vector<double> seen_s(trusted.skeleton().size(), 0);
  double total_s = 0;
  for (int frame = 0; frame < trusted.frame_count(); ++frame) {
    const double lasts_s =
        inside[frame] ? stretch_of({frame, frame + 1}, trusted.times_s(), step_s).duration_s() : 0;
    total_s += lasts_s;
    for (int index = 0; index < std::ssize(seen_s); ++index) {
      seen_s[index] += trusted.at(frame, index).present() ? lasts_s : 0;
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

}  // namespace kinfant
