#include "formats/poses/numbered_skeletons.h"

#include <fmt/format.h>

#include <iterator>
#include <sstream>

#include "core/skeleton.h"

namespace kinfant {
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

Names operator+(Names first, const Names& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Names with_count(int count, std::initializer_list<Names> skeletons) {
  for (const Names& names : skeletons) {
    if (std::ssize(names) == count) {
      return names;
    }
  }
  return numbered("point", count);
}

Names feet() {
  return words("left_big_toe left_small_toe left_heel right_big_toe right_small_toe right_heel");
}

}  // namespace

Names openpose_names(int count) {
  const Names upper =
      words("nose neck right_shoulder right_elbow right_wrist left_shoulder left_elbow left_wrist");
  const Names rest = words(
      "right_hip right_knee right_ankle left_hip left_knee left_ankle "
      "right_eye left_eye right_ear left_ear");
  return with_count(count, {upper + rest, upper + words("mid_hip") + rest + feet()});
}

Names coco_family_names(int count) {
  const Names coco = Skeleton::coco17().names();
  const Names halpe = coco + words(
                                 "head neck mid_hip left_big_toe right_big_toe left_small_toe "
                                 "right_small_toe left_heel right_heel");
  const Names face_and_hands =
      numbered("face", 68) + numbered("left_hand", 21) + numbered("right_hand", 21);
  return with_count(count, {coco, halpe, coco + feet() + face_and_hands, halpe + face_and_hands});
}

Names h36m_names(int count) {
  return with_count(
      count, {words("root right_hip right_knee right_foot left_hip left_knee left_foot spine "
                    "thorax neck_base head left_shoulder left_elbow left_wrist right_shoulder "
                    "right_elbow right_wrist")});
}

Names mediapipe_names() {
  Names names = words(
      "nose left_eye_inner left_eye left_eye_outer right_eye_inner right_eye right_eye_outer "
      "left_ear right_ear mouth_left mouth_right");
  for (const std::string& part :
       words("shoulder elbow wrist pinky index thumb hip knee ankle heel foot_index")) {
    names.push_back("left_" + part);
    names.push_back("right_" + part);
  }
  return names;
}

Names mini_rgbd_names() {
  return words(
      "global leftThigh rightThigh spine leftCalf rightCalf spine1 leftFoot rightFoot spine2 "
      "leftToes rightToes neck leftShoulder rightShoulder head leftUpperArm rightUpperArm "
      "leftForeArm rightForeArm leftHand rightHand leftFingers rightFingers noseVertex");
}

}  // namespace kinfant
