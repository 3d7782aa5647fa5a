#pragma once

#include <span>
#include <vector>

#include "kinfant/point.h"
#include "numeric/intervals.h"

// How scores do over all thresholds. Labels are 0 and 1, and hold both.

namespace kinfant::evaluation {

/// What follows from calling `lowest_score` and everything above it positive.
struct ScoreCut {
  double lowest_score = 0;
  int true_positives = 0;
  int false_positives = 0;
};

/// A cut at infinity, and then one at each distinct score from the highest down.
[[nodiscard]] std::vector<ScoreCut> score_cuts(std::span<const double> scores,
                                               std::span<const int> labels);

struct CalibrationBin {
  int infants = 0;
  double mean_score = 0;
  numeric::Estimate observed;  // The share of positives.
};

struct ScoreCurves {
  std::vector<Point> roc;               // Sensitivity against 1 - specificity.
  std::vector<Point> precision_recall;  // PPV against sensitivity, which rises.
  double average_precision = kMissing;  // The area under that curve, taken in steps.
  /// Up to 10 bins of about equal size, with equal scores kept together. Empty, and `brier`
  /// missing, unless all scores lie from 0 to 1.
  std::vector<CalibrationBin> calibration;
  double brier = kMissing;
};

[[nodiscard]] ScoreCurves score_curves(std::span<const double> scores, std::span<const int> labels);

}  // namespace kinfant::evaluation
