#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/finding.h"
#include "core/motion_signal.h"
#include "core/pose_track.h"

namespace kinfant {

struct MeasureInfo {
  std::string name;        // Such as "left_wrist_speed_mean".
  std::string unit;        // In words, such as "trunk lengths/s"; empty for a pure number.
  std::string definition;  // One plain sentence.
};

/// Every measure that `measure_movement` gives, in its order.
[[nodiscard]] const std::vector<MeasureInfo>& measure_catalogue();

struct Measure {
  std::string name;
  std::optional<double> value;  // Empty where the recording cannot support a number.
};

/// Values per frame or per frequency. NaN where there is none.
struct Series {
  std::string name;
  std::vector<double> values;
};

struct Kinematics {
  std::vector<Measure> measures;
  std::vector<Series> angles_deg;     // Per frame: "left_elbow", "right_knee" and so on.
  std::vector<Series> limb_activity;  // Per frame, in trunk lengths/s, named as in kLimbs.
  std::vector<double> frequencies_hz;
  std::vector<Series> spectra;         // Per elbow, wrist, knee and ankle, in trunk lengths^2/Hz.
  std::vector<double> noise_spectrum;  // The tracking noise, in the same unit.
  std::vector<Stretch> active_stretches;  // The most active first.
};

/// Measures the movement in a track from `to_body_track`. Missing samples enter no measure.
/// Six body parts give only the limbs' activity and the measures of the frame differences.
/// `motion` is from `to_body_motion`; without it the frame-difference measures are empty.
[[nodiscard]] Kinematics measure_movement(const PoseTrack& body, const MotionSignal& motion = {});

}  // namespace kinfant
