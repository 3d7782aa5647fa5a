#include "tracking/scene/tracklet.h"

#include "numeric/statistics.h"

namespace kinfant {

double reach_of(std::span<const Pose> poses) {
  const auto range = [](const std::vector<double>& values) {
    return quantile(values, 0.98) - quantile(values, 0.02);
  };
  double reach = 0;
  for (const Limb& limb : kLimbs) {
    std::vector<double> along;
    std::vector<double> across;
    for (const Pose& pose : poses) {
      const Spine spine = spine_of(pose);
      const Point offset = pose[limb.distal].position() - spine.centre();
      along.push_back(dot(offset, spine.up()) / dot(spine.up(), spine.up()));
      across.push_back(cross(offset, spine.up()) / dot(spine.up(), spine.up()));
    }
    reach = std::fmax(reach, std::hypot(range(along), range(across)));
  }
  return reach;
}

}  // namespace kinfant
