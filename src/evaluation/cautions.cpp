#include "evaluation/cautions.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>

#include "core/words.h"

namespace kinfant {

namespace {

std::optional<std::string> too_few_infants(const Evaluation& evaluation) {
  constexpr int kFewInfants = 10;  // With 10 of 10 right, the exact interval still starts at 69%.
  std::vector<std::set<std::string_view>> members(evaluation.classes.size());
  for (const PredictorResult& result : evaluation.predictors) {
    for (const ScoredInfant& infant : result.infants) {
      members[infant.label].insert(infant.infant);
    }
  }
  const auto smallest = std::ranges::min_element(members, {}, &std::set<std::string_view>::size);
  if (std::ssize(*smallest) >= kFewInfants) {
    return std::nullopt;
  }
  return fmt::format("The class '{}' has only {}, so read the intervals rather than the figures.",
                     evaluation.classes[smallest - members.begin()],
                     count_in_words(std::ssize(*smallest), "infant"));
}

std::optional<std::string> scores_lacking(const MethodPredictions& own) {
  if (!own.why_not_run.empty()) {
    return fmt::format("{} has no result. {}", own.name, own.why_not_run);
  }
  if (own.withheld.empty()) {
    return std::nullopt;
  }
  return fmt::format("{} gave no score for {} of {} recordings, and its figures leave them out.",
                     own.name, own.withheld.size(), own.withheld.size() + own.recordings.size());
}

std::optional<std::string> constant_folds(const MethodPredictions& own) {
  const auto constant = std::ranges::count_if(
      own.training, [](const FoldTraining& fold) { return fold.same_answer.has_value(); });
  if (constant == 0 || own.is_control()) {
    return std::nullopt;
  }
  return fmt::format(
      "In {} of {} folds, the model of {} gives every infant the same answer, even those that it "
      "learned from.",
      constant, own.training.size(), own.name);
}

std::optional<std::string> best_of_several(const Evaluation& evaluation) {
  const auto methods = std::ranges::count_if(evaluation.predictors, [](const PredictorResult& own) {
    return !own.predictions.is_control() && !own.predictions.is_column();
  });
  if (methods < 2) {
    return std::nullopt;
  }
  return fmt::format(
      "The best of {} methods looks better than it is, since it is picked on the same infants.",
      methods);
}

}  // namespace

std::vector<std::string> cautions_of(const Evaluation& evaluation) {
  std::vector<std::string> cautions;
  const auto add = [&cautions](std::optional<std::string> caution) {
    if (caution) {
      cautions.push_back(std::move(*caution));
    }
  };
  add(too_few_infants(evaluation));
  for (const PredictorResult& result : evaluation.predictors) {
    add(scores_lacking(result.predictions));
    add(constant_folds(result.predictions));
  }
  add(best_of_several(evaluation));
  return cautions;
}

}  // namespace kinfant
