#include "evaluation/decision_rule.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/error.h"
#include "core/parse_number.h"
#include "evaluation/curves.h"
#include "numeric/classifiers/linear.h"
#include "numeric/statistics.h"

namespace kinfant::evaluation {
namespace {

using Rule = DecisionOptions::Rule;

/// Midway to the next score down, and always under the cut's lowest: only a score above the
/// threshold is positive.
double threshold_at(std::span<const ScoreCut> cuts, const ScoreCut& cut) {
  constexpr double kUnderZero = -0.01;  // Methods that count votes give scores of exactly 0.
  if (cut.lowest_score == 0) {
    return kUnderZero;
  }
  const double next = &cut == &cuts.back() ? 0 : (&cut + 1)->lowest_score;
  const double middle = (std::min(cut.lowest_score, 1.0) + next) / 2;
  // Between scores that differ only by rounding, the middle can round up to the higher.
  return middle < cut.lowest_score ? middle : next;
}

double choose_threshold(std::span<const double> scores, std::span<const int> labels,
                        const DecisionOptions& options) {
  const std::vector<ScoreCut> cuts = score_cuts(scores, labels);
  const int positives = cuts.back().true_positives;
  const int negatives = cuts.back().false_positives;
  const auto merit = [&](const ScoreCut& cut) {
    const double sensitivity = static_cast<double>(cut.true_positives) / positives;
    const double specificity = static_cast<double>(negatives - cut.false_positives) / negatives;
    if (options.rule == Rule::kSensitivity) {
      return std::tuple(sensitivity >= options.level, specificity, sensitivity);
    }
    if (options.rule == Rule::kSpecificity) {
      return std::tuple(specificity >= options.level, sensitivity, specificity);
    }
    // In whole numbers, so that equals are equal; the one nearest the method's boundary then wins.
    const double youden =
        1.0 * cut.true_positives * negatives - 1.0 * cut.false_positives * positives;
    return std::tuple(true, youden, -std::abs(threshold_at(cuts, cut) - 0.5));
  };
  return threshold_at(cuts, *std::ranges::max_element(cuts, {}, merit));
}

/// Platt (1999): a logistic regression on targets just short of 0 and 1, which keep the slope
/// finite when the scores part the classes.
Calibration fit_calibration(std::span<const double> scores, std::span<const int> labels) {
  constexpr double kLeastSlope = 1e-3;
  constexpr double kPenalty = 1e-9;  // Only to keep equal scores solvable.
  const double positives = std::ranges::count(labels, 1);
  const double negatives = labels.size() - positives;
  const double centre = numeric::mean(scores);
  numeric::TrainingRows training{.rows = {.columns = 1}};
  double target_sum = 0;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    const double target = labels[i] == 1 ? (positives + 1) / (positives + 2) : 1 / (negatives + 2);
    target_sum += target;
    for (const int label : {0, 1}) {
      training.rows.values.push_back(static_cast<float>(scores[i] - centre));
      training.labels.push_back(label);
      training.weights.push_back(label == 1 ? target : 1 - target);
    }
  }
  const auto classifier_arrays = numeric::fit_logistic(training, kPenalty);
  const auto fitted = classifier_arrays.get<double>("coefficients", {2, 2}).subspan(2);
  if (fitted[0] >= kLeastSlope) {
    return {fitted[0], fitted[1] - fitted[0] * centre};
  }
  // Scores that say nothing, or the opposite, become the share of positives.
  return {kLeastSlope, std::log(target_sum / (scores.size() - target_sum)) - kLeastSlope * centre};
}

}  // namespace

DecisionOptions with_threshold_rule(DecisionOptions options, std::string_view text) {
  if (text == "youden") {
    options.rule = Rule::kYouden;
    return options;
  }
  std::string number(text);
  options.rule = Rule::kFixed;
  if (text.starts_with("sensitivity=") || text.starts_with("specificity=")) {
    options.rule = text.starts_with("sensitivity=") ? Rule::kSensitivity : Rule::kSpecificity;
    number.erase(0, text.find('=') + 1);
  }
  options.level = parse_number(number).value_or(-1);
  if (options.level < 0 || options.level > 1) {
    throw input_error(
        "`threshold` is {:?}. Give a number from 0 to 1, youden, or a goal such as "
        "sensitivity=0.9 or specificity=0.9.",
        text);
  }
  return options;
}

std::string threshold_rule_text(const DecisionOptions& options) {
  if (options.rule == Rule::kYouden) {
    return "youden";
  }
  const char* goal = options.rule == Rule::kSensitivity ? "sensitivity=" : "specificity=";
  return fmt::format("{}{}", options.rule == Rule::kFixed ? "" : goal, options.level);
}

void require_decidable(const DecisionOptions& options, int class_count) {
  if (class_count > 2 && options != DecisionOptions()) {
    throw input_error(
        "`threshold` and `calibrate` are for two classes, and the target has {}. Leave them out, "
        "or set one class against the rest with `positive`.",
        class_count);
  }
}

std::string describe_decision(const DecisionOptions& options) {
  std::string threshold = fmt::format("{:g}, which was fixed beforehand", options.level);
  if (options.rule != Rule::kFixed) {
    threshold = fmt::format(
        "the threshold that gave {} in a cross-validation of the training infants alone",
        options.rule == Rule::kYouden
            ? "the highest sensitivity plus specificity"
            : fmt::format("a {} of {:g}%",
                          options.rule == Rule::kSensitivity ? "sensitivity" : "specificity",
                          100 * options.level));
  }
  return fmt::format("Positive if the method's score is above {}. {}", threshold,
                     options.calibrate
                         ? "Platt's method, learned from the training infants alone, turns each "
                           "score into a probability."
                         : "Scores are not calibrated, so they are not probabilities.");
}

Decision learn_decision(std::span<const double> scores, std::span<const int> labels,
                        const DecisionOptions& options) {
  Decision decision{.threshold = options.rule == Rule::kFixed
                                     ? options.level
                                     : choose_threshold(scores, labels, options)};
  if (options.calibrate) {
    decision.calibration = fit_calibration(scores, labels);
  }
  return decision;
}

}  // namespace kinfant::evaluation
