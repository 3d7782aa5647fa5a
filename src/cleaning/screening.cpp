#include "cleaning/screening.h"

#include <algorithm>

#include "cleaning/frame_checks.h"
#include "cleaning/joint_checks.h"
#include "cleaning/side_swaps.h"
#include "cleaning/visibility.h"

namespace kinfant::cleaning {
namespace {

// With more of them wrong in one frame, the others are not believed either.
constexpr int kMaxStrayJoints = 2;

template <typename Predicate>
PoseTrack only_frames(PoseTrack track, Predicate keep) {
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    if (!keep(frame)) {
      std::ranges::fill(track.pose(frame), Keypoint{});
    }
  }
  return track;
}

}  // namespace

Screened screen(PoseTrack track) {
  std::vector<JointSet> shown = joints_shown(track);
  Mended unswapped = repair_side_swaps(std::move(track));
  const std::vector<JointSet> before = joints_shown(unswapped.track);
  std::vector<Fault> faults = with_fault(check_frames(unswapped.track), Fault::kOutOfView,
                                         [&](int frame) { return !enough_in_view(shown[frame]); });
  const auto sound = [&faults](int frame) { return faults[frame] == Fault::kNone; };

  Mended checked = remove_stray_joints(only_frames(std::move(unswapped.track), sound));
  const std::vector<JointSet> after = joints_shown(checked.track);
  faults = with_fault(std::move(faults), Fault::kStrayed, [&](int frame) {
    return !enough_in_view(after[frame]) ||
           moving_joint_count(before[frame] & ~after[frame]) > kMaxStrayJoints;
  });

  track = without_glimpses(std::move(checked.track));
  const std::vector<JointSet> kept = joints_shown(track);
  faults = with_fault(std::move(faults), Fault::kOutOfView,
                      [&](int frame) { return !enough_in_view(kept[frame]); });

  std::ranges::copy(unswapped.incidents, std::back_inserter(checked.incidents));
  track = only_frames(std::move(track), sound);
  return {std::move(track), std::move(shown), std::move(faults), std::move(checked.incidents)};
}

PoseTrack only_during(PoseTrack track, std::span<const Stretch> stretches) {
  const std::vector<bool> inside = within(stretches, track.times_s());
  return only_frames(std::move(track), [&inside](int frame) { return inside[frame]; });
}

}  // namespace kinfant::cleaning
