#include "evaluation/verdict.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/words.h"
#include "evaluation/controls.h"

namespace kinfant::evaluation {
namespace {

using Kind = EvaluationVerdict::Kind;

constexpr double kLeastLead = 0.01;  // AUCs closer than this can read the same when rounded.

struct Statement {
  Kind kind;
  std::string text;
};

/// "age alone".
std::string alone(const PairComparison& against) {
  const ControlWording* wording = control_wording(against.second);
  return fmt::format("{} alone", wording != nullptr ? wording->subject : against.second);
}

std::string doubt_about(const PairComparison& against) {
  const ControlWording* wording = control_wording(against.second);
  return std::string(wording != nullptr ? wording->doubt : "what that control measures");
}

std::string with_interval(const numeric::Estimate& estimate) {
  return fmt::format("{:.2f}, 95% interval {:.2f} to {:.2f}", estimate.value, estimate.low,
                     estimate.high);
}

double lead(const PairComparison& against) { return against.auc.difference.value; }

/// `controls` start with the strongest, which does as well as the method.
std::string matched_by(std::span<const PairComparison> controls, bool above_chance) {
  const PairComparison& best = controls.front();
  std::string text = fmt::format(
      "{} does as well as {}{}: AUC {:.2f} against {:.2f}.", capitalised(alone(best)), best.first,
      lead(best) < -kLeastLead ? ", or better" : "", best.second_auc, best.first_auc);
  std::string doubts = doubt_about(best);
  for (const PairComparison& other : controls.subspan(1)) {
    if (lead(other) < kLeastLead) {
      text += fmt::format(" So does {} ({:.2f}).", alone(other), other.second_auc);
      doubts += ", or " + doubt_about(other);
    }
  }
  return above_chance ? fmt::format("{} The result may show nothing more than {}.", text, doubts)
                      : text + " The method is not clearly better than chance either.";
}

/// The site control cannot do this job where the tested sites were not learned from.
std::optional<std::string> doubt_within_sites(const PredictorResult& method) {
  const std::optional<numeric::Estimate>& within = method.auc_within_sites;
  if (!within || within->low > 0.5) {
    return std::nullopt;
  }
  return fmt::format(
      "{} reaches AUC {:.2f}, but {}. These infants cannot rule out that it shows only {}.",
      method.predictions.name, method.metrics.auc.value,
      std::isnan(within->value)
          ? "no site has infants of two classes"
          : fmt::format("among infants of one site it is not clearly better than chance (AUC {})",
                        with_interval(*within)),
      kSiteControl.doubt);
}

Statement judge(const PredictorResult& method, std::span<const PredictorResult> predictors,
                std::span<const PairComparison> comparisons) {
  const std::string& name = method.predictions.name;
  const numeric::Estimate& auc = method.metrics.auc;
  std::vector<PairComparison> controls;
  std::ranges::copy_if(comparisons, std::back_inserter(controls), [&](const PairComparison& c) {
    return c.first == name && c.second.starts_with(kControlPrefix) && !std::isnan(c.second_auc);
  });
  const bool has_controls = !controls.empty();
  for (const PredictorResult& other : predictors) {
    if (other.same_score) {
      std::erase_if(controls, [&](auto& c) { return c.second == other.predictions.name; });
    }
  }
  std::ranges::stable_sort(controls, {}, lead);
  const bool above_chance = auc.low > 0.5;

  if (!controls.empty() && lead(controls.front()) < kLeastLead) {
    return {Kind::kControlAsGood, matched_by(controls, above_chance)};
  }
  if (!above_chance) {
    return {Kind::kNotAboveChance,
            fmt::format("{} is not clearly better than chance: AUC {}.", name, with_interval(auc))};
  }
  const auto close = std::ranges::find_if(
      controls, [](const PairComparison& c) { return c.auc.difference.low <= 0; });
  if (close != controls.end()) {
    return {Kind::kNotAboveControl,
            fmt::format("{} is not clearly better than {}: AUC {:.2f} against {:.2f} (difference "
                        "{}). These infants cannot rule out that it shows only {}.",
                        name, alone(*close), close->first_auc, close->second_auc,
                        with_interval(close->auc.difference), doubt_about(*close))};
  }
  if (std::optional<std::string> doubt = doubt_within_sites(method)) {
    return {Kind::kNotAboveControl, std::move(*doubt)};
  }
  if (controls.empty()) {
    return {has_controls ? Kind::kAboveControls : Kind::kNoControls,
            fmt::format("{} is better than chance: AUC {}.", name, with_interval(auc))};
  }
  return {Kind::kAboveControls,
          fmt::format("{} reaches AUC {}. The best control, {}, reaches {:.2f}.", name,
                      with_interval(auc), alone(controls.front()), controls.front().second_auc)};
}

Statement same_answer_statement(const PredictorResult& method,
                                std::span<const std::string> classes) {
  const bool threshold_is_off = classes.size() == 2 && method.metrics.auc.low > 0.5;
  return {Kind::kSameAnswer,
          fmt::format("{} gives all {} infants the same answer, '{}', so its accuracy is only the "
                      "share of that class.{}",
                      method.predictions.name, method.infants.size(), classes[*method.same_answer],
                      threshold_is_off ? " Its scores do differ between the classes, and all lie "
                                         "on one side of the threshold."
                                       : "")};
}

std::string headline_of(Kind kind, std::size_t method_count) {
  const std::string_view one = method_count == 1 ? "the method" : "a method";
  switch (kind) {
    case Kind::kSameAnswer:
      return capitalised(fmt::format("{} gives every infant the same answer", one));
    case Kind::kControlAsGood:
      return fmt::format("A control does as well as {}", one);
    case Kind::kNotAboveChance:
      return capitalised(fmt::format("{} is not clearly better than chance", one));
    case Kind::kNotAboveControl:
      return capitalised(fmt::format("{} is not clearly better than a control", one));
    case Kind::kAboveControls:
      return fmt::format("{} is clearly better than the controls",
                         method_count == 1 ? "The method" : "Each method");
    case Kind::kNoControls:
      break;
  }
  return "Not compared with any control";
}

}  // namespace

EvaluationVerdict judge_methods(std::span<const PredictorResult> predictors,
                                std::span<const PairComparison> comparisons,
                                std::span<const std::string> classes) {
  std::vector<Statement> statements;
  std::size_t method_count = 0;
  for (const PredictorResult& result : predictors) {
    if (!result.predictions.is_control() && !result.predictions.is_column() &&
        !std::isnan(result.metrics.auc.value)) {
      ++method_count;
      statements.push_back(judge(result, predictors, comparisons));
      if (result.same_answer) {
        statements.push_back(same_answer_statement(result, classes));
      }
    }
  }
  std::ranges::stable_sort(statements, {}, &Statement::kind);
  EvaluationVerdict verdict{.kind = statements.empty() ? Kind::kNoControls : statements[0].kind};
  verdict.headline = headline_of(verdict.kind, method_count);
  for (Statement& statement : statements) {
    verdict.statements.push_back(std::move(statement.text));
  }
  return verdict;
}

}  // namespace kinfant::evaluation
