#include "tracking/adapt/answers.h"

#include "numeric/statistics.h"

namespace kinfant::tracking {

std::vector<Answer> answers_to(const PoseNetwork& network, const LabelledLook& look, bool plain) {
  constexpr double kMinLabelWeight = 0.5;
  const Pose pose =
      network.estimate(video::Picture::from_rgb(look.rgb), crop_of_all(look.rgb.size(), 0));
  std::vector<Answer> answers;
  for (const Joint joint : kLimbJoints) {
    if (const JointLabel& label = look.joints[joint]; label.weight >= kMinLabelWeight) {
      answers.push_back({plain, label.hidden, label.origin,
                         distance(pose[joint].position(), label.position) / look.trunk_px,
                         pose[joint].confidence});
    }
  }
  return answers;
}

// The line of doubt lies nearer to the hidden joints' scores than to the seen ones', since the
// frames that have labels are the easier ones.
ScoreCalibration calibration_for(std::span<const Answer> answers) {
  constexpr double kDoubtShare = 0.3;
  std::vector<double> hidden;
  std::vector<double> seen;
  for (const Answer& answer : answers) {
    (answer.hidden ? hidden : seen).push_back(answer.score);
  }
  return {.doubtful = std::lerp(numeric::median(hidden), numeric::median(seen), kDoubtShare),
          .typical = numeric::median(seen)};
}

bool tells_hidden(const ScoreCalibration& calibration) {
  constexpr double kMinScoreGap = 0.1;
  return calibration.typical - calibration.doubtful >= kMinScoreGap;
}

}  // namespace kinfant::tracking
