#include "tracking/marks/marks_from_poses.h"

#include <algorithm>
#include <map>

namespace kinfant {
namespace {

// Far more often than a person would mark, and still slower than the movements of interest, which
// therefore come from the flow.
constexpr double kIntervalS = 2;

}  // namespace

std::vector<PartMark> marks_from_poses(const PoseTrack& trusted, std::span<const Stretch> usable) {
  std::map<int, PartPoints> chosen;
  const auto choose = [&](int frame, int part) {
    const PartPoints centres = part_centres(trusted, frame);
    for (const int marked : {kHeadPart, kTrunkPart, part}) {
      chosen[frame][marked] = centres[marked];
    }
  };
  const std::vector<double>& times_s = trusted.times_s();
  for (const Stretch stretch : usable) {
    std::array<double, kPartCount> due_s{};
    std::array<std::optional<int>, kPartCount> last_seen;
    int frame =
        static_cast<int>(std::ranges::lower_bound(times_s, stretch.start_s) - times_s.begin());
    for (; frame < trusted.frame_count() && times_s[frame] < stretch.end_s; ++frame) {
      const PartPoints centres = part_centres(trusted, frame);
      for (int part = 0; part < kPartCount; ++part) {
        if (!(centres[kHeadPart] + centres[kTrunkPart] + centres[part]).present()) {
          continue;
        }
        last_seen[part] = frame;
        if (times_s[frame] >= due_s[part]) {
          choose(frame, part);
          // On a common clock, so that the parts fall into step again.
          due_s[part] = kIntervalS * (std::floor(times_s[frame] / kIntervalS) + 1);
        }
      }
    }
    for (int part = 0; part < kPartCount; ++part) {
      if (last_seen[part]) {
        choose(*last_seen[part], part);
      }
    }
  }
  std::vector<PartMark> marks;
  marks.reserve(chosen.size());
  for (const auto& [frame, parts] : chosen) {
    marks.push_back({.frame = frame, .parts = parts});
  }
  return marks;
}

}  // namespace kinfant
