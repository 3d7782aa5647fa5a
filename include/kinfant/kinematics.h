#pragma once

#include <limits>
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
  double least = 0;        // The bounds of its values, which may be infinite.
  double most = std::numeric_limits<double>::infinity();
  bool of_tracking = false;  // Whether it describes the tracking, and not the infant.
};

/// Every measure that `measure_movement` gives, in its order.
[[nodiscard]] KINFANT_API const std::vector<MeasureInfo>& measure_catalogue();

struct ConfidenceInterval {
  double low = 0;
  double high = 0;
};

struct Measure {
  std::string name;
  std::optional<double> value;  // Empty where the recording cannot support a number.
  /// The 95% interval for the value that a very long recording of the infant, in the same state,
  /// would give. Empty also where too few stretches of the recording have the measure.
  std::optional<ConfidenceInterval> interval;
};

/// Whether the evidence bears calling two values different: their intervals do not overlap.
[[nodiscard]] inline bool differ(const Measure& a, const Measure& b) {
  return a.interval && b.interval &&
         (a.interval->high < b.interval->low || b.interval->high < a.interval->low);
}

/// Values per frame or per frequency. NaN where there is none.
struct Series {
  std::string name;
  std::vector<double> values;
};

/// How varied the directions of small movements are, from 0 to 1, in short windows that overlap.
struct SmallMovements {
  std::vector<Stretch> windows;
  std::vector<Series> variety;  // Per window: "left_hip", "right_hand", "left_foot" and so on.
};

struct Kinematics {
  std::vector<Measure> measures;
  std::vector<Series> angles_deg;     // Per frame: "left_elbow", "right_knee" and so on.
  std::vector<Series> limb_activity;  // Per frame, in trunk lengths/s, named as in kLimbs.
  std::vector<double> frequencies_hz;
  std::vector<Series> spectra;         // Per elbow, wrist, knee and ankle, in trunk lengths^2/Hz.
  std::vector<double> noise_spectrum;  // The tracking noise, in the same unit.
  std::vector<Stretch> active_stretches;  // The most active first.
  SmallMovements small_movements;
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
