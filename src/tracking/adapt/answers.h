#pragma once

#include <span>
#include <vector>

#include "tracking/adapt/labelled_look.h"
#include "tracking/network/pose_network.h"

namespace kinfant::tracking {

/// What a network made of one labelled limb joint.
struct Answer {
  bool plain = true;  // Whether nothing in its picture was covered.
  bool hidden = false;
  LabelOrigin origin = LabelOrigin::kModel;
  double off = kMissing;  // From the label, in trunks.
  double score = 0;
  bool repeat = false;  // Whether the same label was asked for before, in another view.
};

/// For the limb joints whose labels are sound.
[[nodiscard]] std::vector<Answer> answers_to(const PoseNetwork& network, const LabelledLook& look,
                                             bool plain);

/// From the answers of a network that has no calibration yet.
[[nodiscard]] ScoreCalibration calibration_for(std::span<const Answer> answers);

/// Whether it tells covered joints from seen ones at all.
[[nodiscard]] bool tells_hidden(const ScoreCalibration& calibration);

}  // namespace kinfant::tracking
