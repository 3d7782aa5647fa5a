#include "evaluation/learning.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/error.h"
#include "core/interrupt.h"
#include "core/parallel_map.h"
#include "numeric/statistics.h"

namespace kinfant {
namespace {

Decision decision_for(const Method& method, std::span<const Example> examples,
                      const DecisionOptions& decision, const FitOptions& options) {
  require_decidable(decision, options.class_count);
  if (!decision.needs_scores()) {
    return {.threshold = decision.level};
  }
  const std::vector<FoldSplit> splits =
      split_examples(examples, stratified_folds(examples, kDefaultFoldCount, options.seed));
  for (const FoldSplit& split : splits) {
    std::set<int> labels;
    for (const int place : split.training) {
      labels.insert(examples[place].label);
    }
    if (labels.size() < 2) {
      throw InputError(
          "Too few infants to learn a threshold or a calibration: one class has a single family "
          "among those that are learned from. Leave out --threshold and --calibrate.");
    }
  }
  const InfantMeans means = infant_means(
      examples, score_held_out(method, examples, rebalanced(splits, examples, options.seed), {},
                               options, "Learning the threshold and the calibration"));
  return learn_decision(means.by_class[1], means.labels, decision);
}

std::vector<HeldOutScore> score_split(const Method& method, std::span<const Example> examples,
                                      const FoldSplit& split, const DecisionOptions& decision,
                                      const FitOptions& options) {
  std::vector<Example> training(split.training.size());
  std::ranges::transform(split.training, training.begin(), [&](int i) { return examples[i]; });
  const LearnedModel model = learn_model(method, training, decision, options);
  const std::unique_ptr<Predictor> predictor = method.load(model.arrays, options.class_count);

  std::vector<HeldOutScore> scores;
  for (const int place : split.held_out) {
    throw_if_interrupted();
    const Prediction prediction =
        predictor->predict(*examples[place].features, {.threads = options.threads});
    scores.push_back({place, split.fold, prediction.class_scores, model.decision});
  }
  return scores;
}

}  // namespace

LearnedModel learn_model(const Method& method, std::span<const Example> examples,
                         const DecisionOptions& decision, const FitOptions& options) {
  const Decision learned = decision_for(method, examples, decision, options);
  return {method.fit(examples, options), learned};
}

int concurrent_fits(std::span<const Example> examples, int threads) {
  constexpr double kBudgetBytes = 1.5e9;
  constexpr double kCopiesPerFit = 8;  // Scaled, in doubles, and split again inside the method.
  double bytes = 1;
  for (const Example& example : examples) {
    bytes += example.features->values.values.size() * sizeof(float);
  }
  return static_cast<int>(std::clamp<double>(kBudgetBytes / (kCopiesPerFit * bytes), 1, threads));
}

std::vector<HeldOutScore> score_held_out(const Method& method, std::span<const Example> examples,
                                         std::span<const FoldSplit> splits,
                                         const DecisionOptions& decision, const FitOptions& options,
                                         std::string_view task_name) {
  const int count = static_cast<int>(splits.size());
  const int workers = std::clamp(count, 1, concurrent_fits(examples, options.threads));
  const FitOptions each{options.class_count, options.seed, options.threads / workers};
  const auto score = [&](int i) {
    return score_split(method, examples, splits[i], decision, each);
  };

  std::vector<HeldOutScore> scores;
  for (auto& of_split : parallel_map(count, workers, task_name, options.progress, score)) {
    std::ranges::move(of_split, std::back_inserter(scores));
  }
  std::ranges::sort(scores, {}, &HeldOutScore::place);
  return scores;
}

InfantMeans infant_means(std::span<const Example> examples, std::span<const HeldOutScore> scores) {
  std::map<int, std::vector<const HeldOutScore*>> of_infant;
  for (const HeldOutScore& score : scores) {
    of_infant[examples[score.place].infant].push_back(&score);
  }
  InfantMeans means;
  means.by_class.resize(scores.front().class_scores.size());
  for (const auto& [infant, own] : of_infant) {
    means.labels.push_back(examples[own.front()->place].label);
    for (std::size_t c = 0; c < means.by_class.size(); ++c) {
      std::vector<double> values(own.size());
      std::ranges::transform(own, values.begin(), [c](auto* s) { return s->class_scores[c]; });
      means.by_class[c].push_back(mean(values));
    }
  }
  return means;
}

}  // namespace kinfant
