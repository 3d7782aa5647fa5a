#pragma once

#include <string>
#include <vector>

#include "kinfant/point.h"

// How far a tracker's poses lie from true ones, in the figures of Khan et al. (2018). A figure is
// NaN where there is nothing to take it over.

namespace kinfant {

/// A joint counts as right within this many trunk lengths of its label.
inline constexpr double kPckThreshold = 0.2;

/// An angle counts as right within this many degrees of the true one.
inline constexpr double kAngleToleranceDeg = 5;

/// The errors of one joint, or of several together. The means are over those that the tracker
/// found, so they say nothing without `coverage`.
struct JointError {
  std::string name;
  int labelled = 0;
  double coverage = kMissing;  // The share of the labelled that were found.
  double mean_trunks = kMissing;
  double mean_px = kMissing;
  double mean_mm = kMissing;
  double pck = kMissing;  // One that was not found is a miss.
};

/// Likewise for an angle.
struct AngleError {
  std::string name;
  int labelled = 0;
  double coverage = kMissing;
  double mean_deg = kMissing;
  double share_right = kMissing;
};

/// One angle, from 0 to 180 degrees, in each scored pose. NaN where it is undefined.
struct AngleComparison {
  AngleError error;
  std::vector<double> true_deg;
  std::vector<double> estimated_deg;
};

/// What lies within a limit of its label. A joint that was not found lies within none.
struct SharesWithin {
  double limit = 0;
  double poses = kMissing;  // With every labelled joint within it: the worst-case accuracy.
  double joints = kMissing;
};

/// Over the labelled shoulders, elbows, wrists, hips, knees and ankles, or over the six body parts
/// for a tracker that gives only those.
struct Accuracy {
  bool of_parts = false;
  int poses = 0;
  int poses_skipped = 0;        // Those whose labels give no trunk length.
  std::vector<double> times_s;  // Of the scored poses.
  JointError overall;
  /// In trunk lengths. A joint that was not found counts as infinitely far, so this can be
  /// infinite.
  double median_error = kMissing;
  double confident_share = kMissing;  // Of the joints, those that tracking a video would use,
  double confident_pck = kMissing;    // and the PCK among them.
  std::vector<JointError> by_joint;
  /// The labelled points of the head and the neck. Labellers and trackers differ in where they put
  /// them, so they enter no other error of position.
  std::vector<JointError> by_other_joint;

  std::vector<SharesWithin> within_trunks;  // By rising limit.
  std::vector<SharesWithin> within_mm;      // Empty without a scale.

  AngleError all_angles;
  std::vector<AngleComparison> angles;  // Empty for body parts.
  /// Whether a shoulder's angle starts from the neck, or else from between the shoulders.
  bool angles_from_neck = false;
};

}  // namespace kinfant
