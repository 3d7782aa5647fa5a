#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "kinfant/method.h"
#include "kinfant/model_card.h"
#include "kinfant/study.h"

namespace kinfant {

/// The fields that `TrainOptions` also has mean the same. docs/reference/evaluation.md explains the
/// rest in full.
struct EvaluateOptions {
  std::string target;
  std::optional<std::string> positive;
  std::vector<Method> methods;  // At least one, and each name once. All get the same folds.

  /// A number of stratified folds, "leave-one-out", "site", or the path of a table with the columns
  /// infant and fold.
  std::variant<int, std::string> folds = 5;
  std::string encoding;             // Of that table, if it cannot be told.
  std::optional<Study> test_study;  // A second study to test on, in place of folds.
  bool distinct_infants = false;    // Whether one name in both studies means two children.
  bool rebalance = true;  // Whether every training set is cut to the same size in each class.

  /// Whether to test what predicts the target without the movement's quality, such as age and site.
  bool controls = true;
  int permutations = 0;       // How often to repeat all with shuffled labels, up to 100,000.
  int noise_infants = 40;     // At most this many are tested again with noise on their joints.
  bool window_folds = false;  // Whether to show the leaking figure that folds of windows give.
  /// Columns to stand beside the methods, as in "rating", "rating=absent,sporadic" or "points<15".
  std::vector<std::string> predictors;
  std::vector<std::string> by;  // Columns between whose values the scores are compared.

  std::string threshold = "0.5";
  bool calibrate = false;
  std::uint64_t seed = 0;
  int threads = 1;
  Device device = Device::kCpu;
  std::filesystem::path cache;
  std::function<void(const std::string& sentence)> note;  // Told only of the cache.
};

/// The answer for a recording from a model that had seen nothing of its infant or its family.
struct HeldOutPrediction {
  std::string recording;  // Its `StudyRow::id`.
  std::string infant;
  std::string fold;
  int label = 0;  // Into `Evaluation::classes`, as is the next.
  int predicted = 0;
  /// One for each class, never calibrated. Of two classes, read only the second.
  std::vector<double> class_scores;
  double probability = kMissing;  // Of the positive class, with `calibrate`.
};

struct MethodResult {
  /// Per infant, by the keys of evaluation.json: auc, sensitivity, specificity, ppv, npv, accuracy,
  /// balanced_accuracy, f1 and mcc. A figure that is undefined is absent.
  std::map<std::string, CardFigure> metrics;
  std::vector<HeldOutPrediction> predictions;
  std::map<std::string, std::string> withheld;  // Why a recording, by its id, has no prediction.
  std::string why_not_run;                      // If there is none at all, as for age without ages.
  std::optional<double> permutation_p;
};

/// How methods did on infants that they had not learned from.
struct Evaluation {
  std::vector<std::string> classes;  // Of two, the second is the positive one.
  bool simulated = false;            // Whether any infant was.
  /// The methods by name, the controls as in "control:age", and `predictors` as in "column:rating".
  std::map<std::string, MethodResult> methods;
  std::map<std::string, std::string> folds;  // Of each infant that was tested.
  /// How the methods stand against chance and the controls: a headline, and then sentences.
  std::vector<std::string> verdict;
  bool doubtful = false;              // Whether the verdict is a warning.
  std::vector<std::string> cautions;  // What else limits the figures.

  struct Details;  // Internal: all that the report and the result's file say.
  std::shared_ptr<const Details> details;
};

/// Tests methods and controls on held-out infants. Without a `cache` it writes no file. Throws as
/// `train` does, and InputError if a test study shares an infant, a family or poses with `study`.
[[nodiscard]] KINFANT_API Evaluation evaluate(const Study& study, const EvaluateOptions& options,
                                              const Control& control = {});

// Both write the evaluation as `evaluate` returned it, whole or not at all, replacing any file of
// that name. They throw InputError if they cannot.

/// Writes the report: one HTML file that needs no other, and no network.
KINFANT_API void write_report(const Evaluation& evaluation, const std::filesystem::path& path);

/// Writes every figure as JSON, as the manual describes evaluation.json.
KINFANT_API void write_result(const Evaluation& evaluation, const std::filesystem::path& path);

}  // namespace kinfant
