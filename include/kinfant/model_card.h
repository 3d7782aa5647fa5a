#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "kinfant/joint.h"
#include "kinfant/recording.h"

namespace kinfant {

/// Platt's map from a score s to a probability: the logistic function of slope * s + intercept.
struct KINFANT_API Calibration {
  double slope = 1;
  double intercept = 0;

  [[nodiscard]] double probability(double score) const;

  bool operator==(const Calibration& other) const = default;
};

/// How a model gets from a method's scores to a class. Both members are for two classes only.
struct Decision {
  /// The positive class is chosen if its score, before any calibration, is above this.
  double threshold = 0.5;
  std::optional<Calibration> calibration;

  bool operator==(const Decision& other) const = default;
};

struct TrainedClass {
  std::string name;
  int infants = 0;
  int recordings = 0;
  std::vector<std::string> merged_labels;  // Of the sheet, if this class is "all the rest".
};

/// Post-term, both ends included.
struct AgeRange {
  int youngest_days = 0;
  int oldest_days = 0;
};

/// A fraction with its 95% interval.
struct CardFigure {
  double value = 0;
  double low = 0;
  double high = 0;
};

/// How models made in the same way did on infants that they had not seen.
struct CardValidation {
  int folds = 0;
  /// By the keys of evaluation.json. A figure that was undefined is absent.
  std::map<std::string, CardFigure> metrics;
  std::map<std::string, CardFigure> control_aucs;
  std::string warning;  // The verdict of `evaluate`, unless that gives no cause for doubt.
};

/// All that a model file says besides its arrays. It names no infant.
struct ModelCard {
  std::string version;  // Of the program that trained it.
  std::string method;
  int revision = 0;
  std::map<std::string, std::string, std::less<>> settings;
  std::uint64_t seed = 0;

  std::vector<Joint> joints;  // Those that it reads, in the order of `Joint`.
  bool motion_signal = false;
  TrackerIdentity tracker;
  bool simulated = false;        // Whether any training infant was.
  std::optional<AgeRange> ages;  // Of the training recordings that had one.
  int recordings_without_age = 0;

  std::string target;
  std::vector<TrainedClass> classes;  // Two or more. Of two, the second is the positive one.
  int recordings_left_out = 0;
  /// The first 64 bits of the SHA-256 of each training recording's file and of its stored poses,
  /// all in one order, which ties none to a class.
  std::set<std::string> learned_from;
  Decision decision;
  std::string threshold_rule;  // Such as "youden"; empty if the file does not say.
  std::optional<CardValidation> validation;
  bool holds_patient_data = false;
};

}  // namespace kinfant
