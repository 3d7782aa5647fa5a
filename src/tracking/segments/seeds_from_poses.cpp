#include "tracking/segments/seeds_from_poses.h"

#include <algorithm>
#include <map>

namespace kinfant::tracking {
namespace {

// Far more often than a person would mark, and still slower than the movements of interest, which
// therefore come from the flow.
constexpr double kIntervalS = 2;

}  // namespace

std::vector<SeedPoints> seeds_from_poses(const PoseTrack& trusted,
                                         std::span<const Stretch> usable) {
  std::map<int, SegmentPoints> chosen;
  const auto choose = [&](int frame, int segment) {
    const SegmentPoints centres = segment_centres(trusted, frame);
    for (const int marked : {kHeadSegment, kTrunkSegment, segment}) {
      chosen[frame][marked] = centres[marked];
    }
  };
  const std::vector<double>& times_s = trusted.times_s();
  for (const Stretch stretch : usable) {
    std::array<double, kSegmentCount> due_s{};
    std::array<std::optional<int>, kSegmentCount> last_seen;
    int frame =
        static_cast<int>(std::ranges::lower_bound(times_s, stretch.start_s) - times_s.begin());
    for (; frame < trusted.frame_count() && times_s[frame] < stretch.end_s; ++frame) {
      const SegmentPoints centres = segment_centres(trusted, frame);
      for (int segment = 0; segment < kSegmentCount; ++segment) {
        if (!(centres[kHeadSegment] + centres[kTrunkSegment] + centres[segment]).present()) {
          continue;
        }
        last_seen[segment] = frame;
        if (times_s[frame] >= due_s[segment]) {
          choose(frame, segment);
          // On a common clock, so that the parts fall into step again.
          due_s[segment] = kIntervalS * (std::floor(times_s[frame] / kIntervalS) + 1);
        }
      }
    }
    for (int segment = 0; segment < kSegmentCount; ++segment) {
      if (last_seen[segment]) {
        choose(*last_seen[segment], segment);
      }
    }
  }
  std::vector<SeedPoints> seeds;
  seeds.reserve(chosen.size());
  for (const auto& [frame, segments] : chosen) {
    seeds.push_back({.frame = frame, .segments = segments});
  }
  return seeds;
}

}  // namespace kinfant::tracking
