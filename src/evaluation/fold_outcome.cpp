#include "evaluation/fold_outcome.h"

#include <algorithm>
#include <map>

#include "evaluation/fit_pool.h"
#include "evaluation/learning.h"

namespace kinfant::evaluation {
namespace {

// More maps, or more points on one, could not be read. Each training point costs a prediction.
constexpr int kMaxMappedFolds = 12;
constexpr int kMaxMappedInfants = 150;  // Of those learned from, and as many held out.

/// The mean embedding of each of a sample of the infants at `places`.
std::vector<EmbeddedInfant> embed_infants(const FoldPlan& plan, std::span<const int> places,
                                          bool held_out,
                                          const std::function<std::vector<float>(int)>& embed) {
  const std::set<int> sample =
      balanced_sample(plan.examples, places, kMaxMappedInfants, plan.options.seed);
  std::map<int, std::vector<int>> of_infant;
  for (int i = 0; i < std::ssize(places); ++i) {
    if (const int infant = plan.examples[places[i]].infant; sample.contains(infant)) {
      of_infant[infant].push_back(i);
    }
  }
  std::vector<EmbeddedInfant> infants;
  for (const auto& [infant, own] : of_infant) {
    const methods::LabelledRecording& first = *plan.recordings[places[own.front()]];
    std::vector<double> mean;
    for (const int i : own) {
      const std::vector<float> embedding = embed(i);
      mean.resize(embedding.size());
      for (std::size_t k = 0; k < mean.size(); ++k) {
        mean[k] += static_cast<double>(embedding[k]) / own.size();
      }
    }
    infants.push_back({first.infant, first.label, held_out, std::move(mean)});
  }
  return infants;
}

FeatureMap map_fold(const FoldPlan& plan, const FoldSplit& split,
                    const methods::Predictor& predictor,
                    std::span<const methods::Prediction> held_out,
                    const methods::FitOptions& options) {
  std::vector<EmbeddedInfant> infants = embed_infants(plan, split.training, false, [&](int i) {
    return predict_one(predictor, plan.examples[split.training[i]], options).embedding;
  });
  std::ranges::move(
      embed_infants(plan, split.held_out, true, [&](int i) { return held_out[i].embedding; }),
      std::back_inserter(infants));
  return map_features(std::move(infants));
}

std::vector<NoisyScore> score_with_noise(const methods::LabelledRecording& recording,
                                         const methods::Predictor& predictor,
                                         const FoldExtras& extras, Device device) {
  std::vector<NoisyScore> scores;
  if (extras.noisy_infants.contains(recording.infant_index)) {
    for (const auto& [assessable, features] : extras.with_noise(recording)) {
      scores.push_back(
          {assessable, features.values.rows() > 0
                           ? predictor.predict(features, {.device = device}).class_scores
                           : std::vector<double>()});
    }
  }
  return scores;
}

}  // namespace

FoldOutcome test_fold(const FoldPlan& plan, int split, const FoldExtras& extras,
                      const methods::FitOptions& options, int at_once) {
  constexpr double kFitShare = 0.8;  // Of the time, roughly.
  const FoldSplit& own = plan.splits[split];
  const methods::Learner& method = *plan.ready().method;
  const std::vector<methods::Example> training = examples_at(plan.examples, own.training);
  methods::FitOptions fit = options;
  fit.progress = progress_between(options.progress, "", 0, kFitShare);
  const LearnedModel model = learn_model(method, training, plan.options.decision, fit, at_once);
  const std::unique_ptr<methods::Predictor> predictor =
      method.load(model.arrays, options.class_count);

  FoldOutcome outcome{.decision = model.decision,
                      .same_answer = same_answer(*predictor, model.decision, training, options),
                      .curve = predictor->training_curve()};
  std::vector<methods::Prediction> predictions;
  for (const int place : own.held_out) {
    predictions.push_back(predict_one(*predictor, plan.examples[place], options));
    if (outcome.same_answer != decide(model.decision, predictions.back().class_scores)) {
      outcome.same_answer.reset();
    }
  }
  if (extras.map && split < kMaxMappedFolds && !predictions.front().embedding.empty()) {
    outcome.map = map_fold(plan, own, *predictor, predictions, options);
  }
  const auto test = [&](int i) {
    const methods::LabelledRecording& recording = *plan.recordings[own.held_out[i]];
    return TestedRecording{predictions[i].class_scores,
                           score_with_noise(recording, *predictor, extras, options.network.device)};
  };
  outcome.held_out =
      system::parallel_map(static_cast<int>(own.held_out.size()), options.threads, "",
                           progress_between(options.progress, "", kFitShare, 1), test);
  return outcome;
}

}  // namespace kinfant::evaluation
