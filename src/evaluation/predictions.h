#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "evaluation/feature_map.h"
#include "kinfant/point.h"
#include "methods/method.h"
#include "numeric/intervals.h"

namespace kinfant::evaluation {

/// What the names of controls, and of sheet columns used as predictors, start with.
inline constexpr std::string_view kControlPrefix = "control:";
inline constexpr std::string_view kColumnPrefix = "column:";

/// One predictor's answer for one recording.
struct ScoredRecording {
  std::string infant;
  std::string recording;
  std::string fold;
  std::string site;
  std::optional<int> age_days;
  int row = 0;  // In the sheet or the file that it comes from, to look up its other columns.
  int label = 0;
  /// Higher speaks for the class. Of two classes only the second, the positive one, is read.
  std::vector<double> class_scores;
  double threshold = 0.5;  // Of two classes, a score above this is positive.
  /// Of the positive class, if the model is calibrated. It is kept apart from the score, since
  /// each fold has its own calibration, whose noise would lower a pooled AUC.
  double probability = kMissing;
  std::optional<int> stated;  // A class that came with the scores, and overrules them.
};

struct WithheldRecording {
  std::string infant;
  std::string recording;
  std::string reason;
};

/// What one fold's model learned from, and how that went.
struct FoldTraining {
  std::string fold;
  std::vector<int> infants;         // For each class.
  std::set<std::string> set_aside;  // The infants that rebalancing left out.
  std::optional<int> same_answer;   // This and the rest as in `FoldOutcome`.
  std::vector<methods::TrainingEpoch> curve;
  FeatureMap map;
};

/// How models that learned from clean poses do on held-out ones with noise on the joints.
struct NoiseResult {
  double level = 0;  // 0, or one of `kNoiseLevels`.
  int recordings = 0;
  int not_assessable = 0;  // Of the recordings, those that the quality checks now refuse.
  int withheld = 0;        // Those that are assessable, and that the method can no longer use.
  int infants = 0;
  int infants_scored = 0;  // Those with a recording left. The next three figures are theirs.
  numeric::Estimate accuracy;
  numeric::Estimate balanced_accuracy;
  numeric::Estimate auc;
  numeric::Estimate right_of_all;  // An infant without a score counts as not right.
};

struct MethodPredictions {
  std::string name;
  std::vector<ScoredRecording> recordings;
  std::vector<WithheldRecording> withheld;
  std::vector<FoldTraining> training;  // Empty if it was not trained here.
  std::vector<NoiseResult> noise;      // From no noise upwards, or empty.
  std::string why_not_run;             // A sentence, if there are no recordings.

  [[nodiscard]] bool is_control() const { return name.starts_with(kControlPrefix); }
  [[nodiscard]] bool is_calibrated() const;  // Whether every recording has a probability.
  [[nodiscard]] bool is_column() const { return name.starts_with(kColumnPrefix); }
};

/// The class of this recording by itself.
[[nodiscard]] int predicted_class(const ScoredRecording& recording);

struct ScoredInfant {
  std::string infant;
  int label = 0;
  std::vector<double> class_scores;
  double threshold = 0.5;
  double probability = kMissing;
  int predicted = 0;
};

/// One result for each infant, in the order of their names.
///
/// An infant's score is the mean of its recordings' scores, and its class follows from that. Where
/// classes were stated, it is the one that most recordings state, and the score breaks a tie.
[[nodiscard]] std::vector<ScoredInfant> join_by_infant(std::span<const ScoredRecording> recordings);

[[nodiscard]] std::vector<int> labels_of(std::span<const ScoredInfant> infants);

/// Every infant's score for one class.
[[nodiscard]] std::vector<double> scores_of(std::span<const ScoredInfant> infants, int label);

/// 1 for each infant of the class and 0 for the rest.
[[nodiscard]] std::vector<int> membership(std::span<const int> labels, int label);

}  // namespace kinfant::evaluation
