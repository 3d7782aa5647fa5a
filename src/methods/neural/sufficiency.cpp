#include "methods/neural/sufficiency.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "cleaning/stretches.h"
#include "core/words.h"
#include "methods/sampling.h"

namespace kinfant::methods {
namespace {

double needed_s(const AssessedRecording& recording) {
  constexpr double kEnoughS = 15;
  return std::min(cleaning::total_duration_s(recording.usable) / 3, kEnoughS);
}

}  // namespace

std::string why_too_slow(const AssessedRecording& recording) {
  constexpr double kLeastRateHz = 23;  // Lets a film of 24 drop a frame now and then.
  int count = 0;
  for (const Stretch stretch : recording.usable) {
    const numeric::Run frames = frames_in(recording.raw, stretch);
    for (int frame = frames.begin; frame < frames.end; ++frame) {
      count += std::ranges::any_of(recording.raw.pose(frame), &Keypoint::present) ? 1 : 0;
    }
  }
  const double rate_hz = count / cleaning::total_duration_s(recording.usable);
  if (rate_hz >= kLeastRateHz) {
    return "";
  }
  return fmt::format("It needs 24 frames a second, and the infant is seen in {:.0f}.", rate_hz);
}

std::string why_too_few_clips(const AssessedRecording& recording, std::span<const PoseRun> runs,
                              int clip_frames) {
  double seen_s = 0;
  for (const PoseRun& run : runs) {
    seen_s += 1.0 * run.poses.rows() / kClipRateHz;
  }
  if (!runs.empty() && seen_s >= needed_s(recording)) {
    return "";
  }
  return fmt::format(
      "It needs all its joints in view together for {:.1f} s, in stretches of {} s or more, and "
      "they are for {:.1f} s.",
      needed_s(recording), clip_frames / kClipRateHz, seen_s);
}

std::string why_too_little_seen(const AssessedRecording& recording, const PoseRun& poses,
                                const JointGraph& graph, double rate_hz) {
  std::vector<std::string> names;
  for (int joint = 0; joint < graph.index(Joint::kNeck); ++joint) {
    double seen_s = 0;
    for (const numeric::Run sighting : numeric::present_runs(poses.path(joint))) {
      seen_s += sighting.size() >= rate_hz ? sighting.size() / rate_hz : 0;
    }
    if (seen_s < needed_s(recording)) {
      names.push_back(name_in_words(joint_name(graph.joints[joint])));
    }
  }
  if (names.empty()) {
    return "";
  }
  return fmt::format(
      "It needs each joint in view for {:.1f} s, along with the shoulders and hips, and these are "
      "not: {}.",
      needed_s(recording), fmt::join(names, ", "));
}

}  // namespace kinfant::methods
