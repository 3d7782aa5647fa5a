#pragma once

#include <optional>
#include <string>
#include <vector>

#include "evaluation/comparison.h"
#include "evaluation/cross_validation.h"
#include "evaluation/curves.h"
#include "evaluation/subgroups.h"
#include "evaluation/window_folds.h"

// All that evaluation.json and the evaluation's report say.

namespace kinfant::evaluation {

/// Held-out predictions, whether they were made here or read from a file.
struct PredictionSet {
  std::vector<std::string> classes;  // Of two, the second is the positive one.
  bool simulated = false;
  std::vector<MethodPredictions> predictors;
};

struct ThresholdResult {
  double threshold = 0;  // A score above it is positive.
  ConfusionMatrix confusion;
  Metrics metrics;  // Those of `count_metrics`.
};

/// One class against the rest.
struct ClassResult {
  int label = 0;
  Metrics metrics;
  ScoreCurves curves;
};

struct PermutationResult {
  int count = 0;        // 0 if no test is possible.
  double p = kMissing;  // The share of all the runs, the true one too, that reach the true AUC.
  double mean_auc = kMissing;
  double auc_95th_percentile = kMissing;
};

struct PredictorResult {
  MethodPredictions predictions;
  std::vector<ScoredInfant> infants;
  ConfusionMatrix confusion;
  Metrics metrics;
  std::optional<int> same_answer;  // The class, if every infant is given one and the same.
  /// Of two classes the positive one, and of more each. Empty unless all occur among `infants`.
  std::vector<ClassResult> classes;
  std::vector<ThresholdResult> thresholds;  // For two classes.
  /// Those behind `confusion`, rising. None for more than two classes, or if classes were stated.
  std::vector<double> thresholds_used;
  bool same_score = false;  // Whether every infant is given the same scores.
  std::optional<numeric::Estimate> auc_within_sites;  // If there are several.
  std::vector<Subgroup> age_bands;
  std::vector<Subgroup> sites;
  std::vector<ScoresByColumn> by_column;
  std::optional<PermutationResult> permutation;
  std::optional<WindowLeak> window_leak;
};

/// What became of the recordings that were to be tested.
struct RecordingFlow {
  int listed = 0;
  int unlabelled = 0;
  int failed = 0;
  int not_assessable = 0;
  int used = 0;
  std::vector<int> infants;       // In each class, with a recording that was used.
  std::vector<int> infants_lost;  // In each class, with none that could be.
};

/// A line of the account of how the figures were made.
struct MethodFact {
  std::string key;  // In snake_case.
  std::string label;
  std::string text;
};

/// How the methods stand against the controls and against chance, in plain words.
struct EvaluationVerdict {
  /// From the gravest.
  enum class Kind {
    kSameAnswer,
    kControlAsGood,
    kNotAboveChance,
    kNotAboveControl,
    kNoControls,
    kAboveControls
  };

  Kind kind = Kind::kNoControls;  // The gravest of any method.
  std::string headline;
  std::vector<std::string> statements;  // One or two for each method, the gravest first.

  [[nodiscard]] bool is_warning() const { return kind < Kind::kNoControls; }
};

struct Results {
  std::string subject;  // What was predicted, for a title.
  std::string design;   // How it was tested, as a phrase.
  std::vector<std::string> classes;
  bool simulated = false;
  EvaluationVerdict verdict;
  std::vector<std::string> cautions;        // Sentences on what else limits the figures.
  std::vector<PredictorResult> predictors;  // The controls last.
  std::vector<PairComparison> comparisons;  // Every pair but those of two controls.
  std::optional<RecordingFlow> flow;
  std::vector<MethodFact> facts;
};

/// Everything that follows from the predictions alone. `columns` are those to compare scores by.
[[nodiscard]] Results assess_predictions(PredictionSet set, const std::vector<Target>& columns);

[[nodiscard]] PermutationResult permutation_result(double auc, std::span<const double> permuted);

}  // namespace kinfant::evaluation
