#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "evaluation/feature_map.h"
#include "evaluation/fold_plan.h"

namespace kinfant::evaluation {

/// A recording with noise on its joints, assessed again.
struct NoisyFeatures {
  bool assessable = false;
  methods::Features features;
};

/// What a fold's model is put to besides its held-out recordings.
struct FoldExtras {
  bool map = false;             // Whether to map what a network has learned.
  std::set<int> noisy_infants;  // Those to test again with noise, as `Example::infant`.
  /// The method's features at each of `kNoiseLevels`. Called from several threads at once.
  std::function<std::vector<NoisyFeatures>(const methods::LabelledRecording&)> with_noise;
};

struct NoisyScore {
  bool assessable = false;
  std::vector<double> class_scores;  // Empty if there is no score.
};

struct TestedRecording {
  std::vector<double> class_scores;
  std::vector<NoisyScore> noisy;  // For each of `kNoiseLevels`, or none.
};

/// All that is kept of one fold's model.
struct FoldOutcome {
  Decision decision;
  std::vector<TestedRecording> held_out;  // In the order of the split's.
  /// The class, if the model gives one to all the recordings, learned from or held out.
  std::optional<int> same_answer;
  std::vector<methods::TrainingEpoch> curve;
  FeatureMap map;  // Empty for all but the first folds of a network.
};

/// Fits and tests `plan.splits[split]`, while `at_once` such fits run together.
[[nodiscard]] FoldOutcome test_fold(const FoldPlan& plan, int split, const FoldExtras& extras,
                                    const methods::FitOptions& options, int at_once);

}  // namespace kinfant::evaluation
