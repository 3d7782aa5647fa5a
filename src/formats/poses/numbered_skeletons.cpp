#include "formats/poses/numbered_skeletons.h"

#include <fmt/ranges.h>

#include <iterator>
#include <sstream>

#include "core/error.h"
#include "formats/text.h"
#include "kinfant/skeleton.h"

namespace kinfant::formats {
namespace {

using Names = std::vector<std::string>;

Names words(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

Names numbered(std::string_view stem, int count) {
  Names names;
  for (int i = 0; i < count; ++i) {
    names.push_back(fmt::format("{}_{}", stem, i));
  }
  return names;
}

Names left_then_right(const std::string& parts) {
  Names names;
  for (const std::string& part : words(parts)) {
    names.insert(names.end(), {"left_" + part, "right_" + part});
  }
  return names;
}

Names operator+(Names first, const Names& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Names hands(int count) { return numbered("left_hand", count) + numbered("right_hand", count); }

std::vector<NumberedSkeleton> list_skeletons() {
  const Names coco = Skeleton::coco17().names();
  const Names arms =
      words("right_shoulder right_elbow right_wrist left_shoulder left_elbow left_wrist");
  const Names legs = words("right_hip right_knee right_ankle left_hip left_knee left_ankle");
  const Names face = words("right_eye left_eye right_ear left_ear");
  const Names feet =
      words("left_big_toe left_small_toe left_heel right_big_toe right_small_toe right_heel");
  const Names halpe = coco + words("head neck mid_hip") + left_then_right("big_toe small_toe heel");
  const Names body25b = coco + words("neck head") + feet;
  return {
      {"coco17", coco, true},
      {"coco18", words("nose neck") + arms + legs + face, true},
      {"body25", words("nose neck") + arms + words("mid_hip") + legs + face + feet, true},
      {"halpe26", halpe, true},
      {"mediapipe33",
       words("nose left_eye_inner left_eye left_eye_outer right_eye_inner right_eye "
             "right_eye_outer left_ear right_ear mouth_left mouth_right") +
           left_then_right("shoulder elbow wrist pinky index thumb hip knee ankle heel foot_index"),
       true},
      {"coco133", coco + feet + numbered("face", 68) + hands(21), true},
      {"halpe136", halpe + numbered("face", 68) + hands(21), true},
      {"aic14", arms + legs + words("head neck")},
      {"crowdpose14", left_then_right("shoulder elbow wrist hip knee ankle") + words("head neck")},
      {"mpi15", words("head neck") + arms + legs + words("chest")},
      {"mpii16",
       words("right_ankle right_knee right_hip left_hip left_knee left_ankle pelvis thorax neck "
             "head right_wrist right_elbow right_shoulder left_shoulder left_elbow left_wrist")},
      {"h36m17", words("root right_hip right_knee right_foot left_hip left_knee left_foot spine "
                       "thorax neck_base head left_shoulder left_elbow left_wrist right_shoulder "
                       "right_elbow right_wrist")},
      {"coco17-neck", coco + words("neck")},
      {"coco17-feet", coco + feet},
      {"body25b", body25b},
      // Named after the bones that start there.
      {"smil25",
       words("global leftThigh rightThigh spine leftCalf rightCalf spine1 leftFoot rightFoot "
             "spine2 leftToes rightToes neck leftShoulder rightShoulder head leftUpperArm "
             "rightUpperArm leftForeArm rightForeArm leftHand rightHand leftFingers rightFingers "
             "noseVertex")},
      {"halpe68", halpe + hands(21)},
      {"body135", body25b + hands(20) + numbered("face", 70)}};
}

std::string letters_of(std::string_view name) {
  std::string letters = lower_case(name);
  std::erase_if(letters, [](char c) { return c == '-' || c == '_'; });
  return letters;
}

}  // namespace

const std::vector<NumberedSkeleton>& numbered_skeletons() {
  static const std::vector<NumberedSkeleton> skeletons = list_skeletons();
  return skeletons;
}

const NumberedSkeleton& skeleton_named(std::string_view name) {
  std::vector<std::string_view> names;
  for (const NumberedSkeleton& skeleton : numbered_skeletons()) {
    if (letters_of(skeleton.name) == letters_of(name)) {
      return skeleton;
    }
    names.push_back(skeleton.name);
  }
  throw input_error("`skeleton` is '{}'. Give one of {}, or {}.", excerpt(name),
                    fmt::join(names, ", "), kNoSkeleton);
}

std::vector<int> likely_point_counts(std::string_view chosen) {
  if (!chosen.empty() && chosen != kNoSkeleton) {
    return {static_cast<int>(skeleton_named(chosen).points.size())};
  }
  std::vector<int> counts;
  for (const NumberedSkeleton& skeleton : numbered_skeletons()) {
    counts.push_back(static_cast<int>(skeleton.points.size()));
  }
  return counts;
}

}  // namespace kinfant::formats
