#include "evaluation/learning.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "core/error.h"
#include "core/interrupt.h"
#include "evaluation/fit_pool.h"
#include "numeric/statistics.h"

namespace kinfant::evaluation {
namespace {

Decision decision_for(const methods::Learner& method, std::span<const methods::Example> examples,
                      const DecisionOptions& decision, const methods::FitOptions& options,
                      int at_once) {
  const std::vector<FoldSplit> splits =
      split_examples(examples, stratified_folds(examples, kDefaultFoldCount, options.seed));
  for (const FoldSplit& split : splits) {
    std::set<int> labels;
    for (const int place : split.training) {
      labels.insert(examples[place].label);
    }
    if (labels.size() < 2) {
      throw input_error(
          "Too few infants to learn a threshold or a calibration: one class has a single family "
          "among those that are learned from. Leave out `threshold` and `calibrate`.");
    }
  }
  const InfantMeans means = infant_means(
      examples, score_held_out(method, examples, rebalanced(splits, examples, options.seed),
                               options, at_once));
  return learn_decision(means.by_class[1], means.labels, decision);
}

std::vector<HeldOutScore> score_split(const methods::Learner& method,
                                      std::span<const methods::Example> examples,
                                      const FoldSplit& split, const methods::FitOptions& options) {
  const NamedArrays arrays = method.fit(examples_at(examples, split.training), options);
  const std::unique_ptr<methods::Predictor> predictor = method.load(arrays, options.class_count);
  std::vector<HeldOutScore> scores;
  scores.reserve(split.held_out.size());
  for (const int place : split.held_out) {
    scores.push_back({place, predict_one(*predictor, examples[place], options).class_scores});
  }
  return scores;
}

NamedArrays fit_with_lengths(const methods::Learner& method,
                             std::span<const methods::Example> examples,
                             const methods::FitOptions& options) {
  NamedArrays arrays = method.fit(examples, options);
  const auto [fewest, most] =
      std::ranges::minmax(examples | std::views::transform([](const methods::Example& example) {
                            return example.features->values.rows();
                          }));
  arrays.add(std::string(kWindowCountsArray), std::vector<std::int32_t>{fewest, most});
  return arrays;
}

}  // namespace

LearnedModel learn_model(const methods::Learner& method, std::span<const methods::Example> examples,
                         const DecisionOptions& decision, const methods::FitOptions& options,
                         int at_once) {
  require_decidable(decision, options.class_count);
  if (!decision.needs_scores()) {
    return {fit_with_lengths(method, examples, options), {.threshold = decision.level}};
  }
  // Each inner fit learns from all but one fold, so together they are as long as that many fits.
  constexpr double kInnerShare = (kDefaultFoldCount - 1.0) / kDefaultFoldCount;
  methods::FitOptions own = options;
  own.progress = progress_between(options.progress, "", 0, kInnerShare);
  const Decision learned = decision_for(method, examples, decision, own, at_once);
  own.progress = progress_between(options.progress, "", kInnerShare, 1);
  return {fit_with_lengths(method, examples, own), learned};
}

std::vector<methods::Example> examples_at(std::span<const methods::Example> examples,
                                          std::span<const int> places) {
  std::vector<methods::Example> chosen(places.size());
  std::ranges::transform(places, chosen.begin(), [&](int i) { return examples[i]; });
  return chosen;
}

methods::Prediction predict_one(const methods::Predictor& predictor,
                                const methods::Example& example, const methods::FitOptions& fit) {
  throw_if_interrupted();
  return predictor.predict(*example.features,
                           {.threads = fit.threads, .device = fit.network.device});
}

std::optional<int> same_answer(const methods::Predictor& predictor, const Decision& decision,
                               std::span<const methods::Example> examples,
                               const methods::FitOptions& fit) {
  // With the classes in turn, a sound model is cleared by its first few answers.
  std::map<int, int> turns;
  std::multimap<int, const methods::Example*> in_turn;
  for (const methods::Example& example : examples) {
    in_turn.emplace(turns[example.label]++, &example);
  }
  std::optional<int> answer;
  for (const auto& [turn, example] : in_turn) {
    const int own = decide(decision, predict_one(predictor, *example, fit).class_scores);
    if (answer.value_or(own) != own) {
      return std::nullopt;
    }
    answer = own;
  }
  return answer;
}

std::vector<HeldOutScore> score_held_out(const methods::Learner& method,
                                         std::span<const methods::Example> examples,
                                         std::span<const FoldSplit> splits,
                                         const methods::FitOptions& options, int at_once) {
  const int count = static_cast<int>(splits.size());
  const int workers =
      fits_at_once(count, concurrent_fits(method, examples) / at_once, options.threads);
  const auto score = [&](int i, const methods::FitOptions& own) {
    return score_split(method, examples, splits[i], own);
  };
  std::vector<HeldOutScore> scores;
  for (auto& of_split : map_fits(count, workers, "", options, score)) {
    std::ranges::move(of_split, std::back_inserter(scores));
  }
  std::ranges::sort(scores, {}, &HeldOutScore::place);
  return scores;
}

InfantMeans infant_means(std::span<const methods::Example> examples,
                         std::span<const HeldOutScore> scores) {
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
      means.by_class[c].push_back(numeric::mean(values));
    }
  }
  return means;
}

}  // namespace kinfant::evaluation
