#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kinfant/assessment.h"
#include "kinfant/recording.h"

namespace kinfant {

struct MeasureInfo {
  std::string name;        // Such as "left_wrist_speed_mean".
  std::string unit;        // In words, such as "trunk lengths/s"; empty for a pure number.
  std::string definition;  // One plain sentence.
};

/// Every measure that `measure_movement` gives, in its order.
[[nodiscard]] KINFANT_API const std::vector<MeasureInfo>& measure_catalogue();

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

struct MeasuredMovement {
  /// The cleaned poses, evenly spaced in time and in trunk lengths. The mid-hip is near (0, 0) and
  /// the mid-shoulder near (0, -1), so the infant is head-up and its left is +x. The series of
  /// `kinematics` have one value for each of its frames.
  PoseTrack body;
  Kinematics kinematics;
};

/// Measures the movement in the trusted poses; missing samples enter no measure. It gives nothing
/// unless they are assessable. `motion` is the recording's; without it the frame-difference
/// measures are empty.
[[nodiscard]] KINFANT_API std::optional<MeasuredMovement> measure_movement(
    const Assessment& assessment, const MotionSignal& motion = {});

}  // namespace kinfant
