#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "kinfant/export.h"

namespace kinfant {

/// The joints that Kinfant interprets: COCO's 17 in COCO's order, then the neck and the head.
/// Left and right are the infant's.
enum class Joint {
  kNose,
  kLeftEye,
  kRightEye,
  kLeftEar,
  kRightEar,
  kLeftShoulder,
  kRightShoulder,
  kLeftElbow,
  kRightElbow,
  kLeftWrist,
  kRightWrist,
  kLeftHip,
  kRightHip,
  kLeftKnee,
  kRightKnee,
  kLeftAnkle,
  kRightAnkle,
  kNeck,
  kHead,
};

inline constexpr int kJointCount = 19;

/// The twelve joints that every analysis needs.
inline constexpr std::array kLimbJoints = {
    Joint::kLeftShoulder, Joint::kRightShoulder, Joint::kLeftElbow, Joint::kRightElbow,
    Joint::kLeftWrist,    Joint::kRightWrist,    Joint::kLeftHip,   Joint::kRightHip,
    Joint::kLeftKnee,     Joint::kRightKnee,     Joint::kLeftAnkle, Joint::kRightAnkle};

inline constexpr std::array kTrunkJoints = {Joint::kLeftShoulder, Joint::kRightShoulder,
                                            Joint::kLeftHip, Joint::kRightHip};

/// An arm or a leg, from the trunk outwards.
struct Limb {
  std::string_view name;
  Joint proximal;
  Joint middle;
  Joint distal;
};

inline constexpr std::array<Limb, 4> kLimbs = {{
    {"left_arm", Joint::kLeftShoulder, Joint::kLeftElbow, Joint::kLeftWrist},
    {"right_arm", Joint::kRightShoulder, Joint::kRightElbow, Joint::kRightWrist},
    {"left_leg", Joint::kLeftHip, Joint::kLeftKnee, Joint::kLeftAnkle},
    {"right_leg", Joint::kRightHip, Joint::kRightKnee, Joint::kRightAnkle},
}};

/// The name used in files, such as "left_wrist".
[[nodiscard]] KINFANT_API std::string_view joint_name(Joint joint);

/// The joint with exactly this name.
[[nodiscard]] KINFANT_API std::optional<Joint> joint_named(std::string_view name);

/// The same joint on the other side. A joint on the midline is its own opposite.
[[nodiscard]] KINFANT_API Joint opposite(Joint joint);

}  // namespace kinfant
