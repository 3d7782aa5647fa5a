#pragma once

#include <array>

#include "kinfant/joint.h"

namespace kinfant::tracking {

struct InfantPart {
  Joint joint;
  int parent;      // Its place in `kInfantParts`.
  int type_count;  // The "empirical" column of table 1 in Khan et al. (2018).
};

inline constexpr int kInfantPartCount = 14;

inline constexpr std::array<InfantPart, kInfantPartCount> kInfantParts = {{
    {Joint::kHead, -1, 4},
    {Joint::kNeck, 0, 4},
    {Joint::kLeftShoulder, 1, 6},
    {Joint::kLeftElbow, 2, 9},
    {Joint::kLeftWrist, 3, 8},
    {Joint::kLeftHip, 2, 6},
    {Joint::kLeftKnee, 5, 8},
    {Joint::kLeftAnkle, 6, 6},
    {Joint::kRightShoulder, 1, 6},
    {Joint::kRightElbow, 8, 9},
    {Joint::kRightWrist, 9, 8},
    {Joint::kRightHip, 8, 6},
    {Joint::kRightKnee, 11, 8},
    {Joint::kRightAnkle, 12, 6},
}};

/// The scale at which the filters know an infant. A template is then half a trunk wide.
inline constexpr double kCellsPerTrunk = 10;

}  // namespace kinfant::tracking
