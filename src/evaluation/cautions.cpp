#include "evaluation/cautions.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "core/words.h"

namespace kinfant::evaluation {

namespace {

std::optional<std::string> too_few_infants(const Results& evaluation) {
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

using InfantFolds = std::map<std::string_view, std::set<std::string_view>>;

InfantFolds folds_of(const MethodPredictions& predictions) {
  InfantFolds folds;
  for (const ScoredRecording& recording : predictions.recordings) {
    if (!recording.fold.empty()) {
      folds[recording.infant].insert(recording.fold);
    }
  }
  return folds;
}

std::optional<std::string> infants_in_several_folds(const MethodPredictions& own) {
  const auto split =
      std::ranges::count_if(folds_of(own), [](const auto& f) { return f.second.size() > 1; });
  if (split == 0) {
    return std::nullopt;
  }
  return fmt::format(
      "{} has {} of its infants in more than one fold. Unless these are repeats of a whole "
      "cross-validation, it was tested on infants that it learned from, and its figures are too "
      "good.",
      own.name, split);
}

/// Whether the infants of both are held out together in the same way, whatever the folds' names.
bool same_partition(const InfantFolds& a, const InfantFolds& b) {
  std::map<InfantFolds::mapped_type, InfantFolds::mapped_type> forth;
  std::map<InfantFolds::mapped_type, InfantFolds::mapped_type> back;
  return std::ranges::all_of(a, [&](const auto& own) {
    const auto other = b.find(own.first);
    return other == b.end() ||
           (forth.emplace(own.second, other->second).first->second == other->second &&
            back.emplace(other->second, own.second).first->second == own.second);
  });
}

std::optional<std::string> different_folds(const Results& evaluation) {
  std::map<std::string_view, InfantFolds> folds;
  for (const PredictorResult& result : evaluation.predictors) {
    folds[result.predictions.name] = folds_of(result.predictions);
  }
  std::vector<std::string> pairs;
  for (const PairComparison& pair : evaluation.comparisons) {
    if (!same_partition(folds.at(pair.first), folds.at(pair.second))) {
      pairs.push_back(fmt::format("{} and {}", pair.first, pair.second));
    }
  }
  if (pairs.empty()) {
    return std::nullopt;
  }
  constexpr std::size_t kMostListed = 5;
  return fmt::format(
      "The column 'fold' shows different folds for {}. They learned from different infants, so a "
      "difference between them may come from the folds. Test all on the same folds.",
      list_some(pairs, kMostListed));
}

std::optional<std::string> best_of_several(const Results& evaluation) {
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

std::vector<std::string> cautions_of(const Results& evaluation) {
  std::vector<std::string> cautions;
  const auto add = [&cautions](std::optional<std::string> caution) {
    if (caution) {
      cautions.push_back(std::move(*caution));
    }
  };
  add(too_few_infants(evaluation));
  for (const PredictorResult& result : evaluation.predictors) {
    add(infants_in_several_folds(result.predictions));
    add(scores_lacking(result.predictions));
    add(constant_folds(result.predictions));
  }
  add(different_folds(evaluation));
  add(best_of_several(evaluation));
  return cautions;
}

}  // namespace kinfant::evaluation
