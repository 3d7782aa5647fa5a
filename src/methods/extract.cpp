#include "methods/extract.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "cleaning/visibility.h"
#include "core/words.h"

namespace kinfant::methods {
namespace {

bool is_limb_joint(Joint joint) {
  return std::ranges::find(kLimbJoints, joint) != kLimbJoints.end();
}

bool ever_seen(const PoseTrack& track, Joint joint) {
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    if (track.position(frame, joint).present()) {
      return true;
    }
  }
  return false;
}

std::vector<Joint> lacking_joints(const std::vector<Joint>& needed, const PoseTrack& trusted) {
  // A turned head hides an eye and an ear throughout, so these are lacking only if all are.
  const bool head_seen = std::ranges::any_of(
      needed, [&](Joint joint) { return !is_limb_joint(joint) && ever_seen(trusted, joint); });
  const cleaning::JointSet hidden = cleaning::mostly_missing(cleaning::joints_shown(trusted));
  std::vector<Joint> lacking;
  std::ranges::copy_if(needed, std::back_inserter(lacking), [&](Joint joint) {
    return !trusted.skeleton().has(joint) ||
           (is_limb_joint(joint) ? hidden[static_cast<int>(joint)] : !head_seen);
  });
  return lacking;
}

}  // namespace

Inputs offered_by(const Skeleton& skeleton, bool motion_signal) {
  Inputs inputs{.motion_signal = motion_signal};
  for (int index = 0; index < kJointCount; ++index) {
    if (skeleton.has(static_cast<Joint>(index))) {
      inputs.joints.push_back(static_cast<Joint>(index));
    }
  }
  return inputs;
}

Inputs common_inputs(const Inputs& a, const Inputs& b) {
  Inputs common{.motion_signal = a.motion_signal && b.motion_signal};
  std::ranges::set_intersection(a.joints, b.joints, std::back_inserter(common.joints));
  return common;
}

Features extract_features(const ReadyMethod& ready, const AssessedRecording& recording) {
  if (ready.inputs.motion_signal && recording.motion.empty()) {
    return {.why_empty =
                "It needs the frame differences of a video, and these poses have no motion.csv."};
  }
  const std::vector<Joint> lacking = lacking_joints(ready.inputs.joints, recording.trusted);
  if (!lacking.empty()) {
    std::vector<std::string> names;
    names.reserve(lacking.size());
    for (const Joint joint : lacking) {
      names.push_back(name_in_words(joint_name(joint)));
    }
    return {.why_empty = fmt::format("It needs joints that are absent or mostly hidden here: {}.",
                                     fmt::join(names, ", "))};
  }
  return ready.method->extract(recording);
}

}  // namespace kinfant::methods
