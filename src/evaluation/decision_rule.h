#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/decision.h"

namespace kinfant::evaluation {

/// How a model of two classes is to get its `Decision`.
struct DecisionOptions {
  enum class Rule {
    kFixed,        // The threshold is `level`. 0.5 is the method's own boundary.
    kYouden,       // The highest sensitivity plus specificity.
    kSensitivity,  // The highest specificity at a sensitivity of `level` or more.
    kSpecificity,  // The reverse.
  };

  Rule rule = Rule::kFixed;
  double level = 0.5;
  bool calibrate = false;

  /// Whether there is anything to learn, which takes a cross-validation of the training infants.
  [[nodiscard]] bool needs_scores() const { return rule != Rule::kFixed || calibrate; }

  bool operator==(const DecisionOptions& other) const = default;
};

/// `options` with the rule that `text` names: a number, "youden", "sensitivity=0.9" or
/// "specificity=0.9". Throws InputError for anything else.
[[nodiscard]] DecisionOptions with_threshold_rule(DecisionOptions options, std::string_view text);

/// The text that `with_threshold_rule` takes for this rule.
[[nodiscard]] std::string threshold_rule_text(const DecisionOptions& options);

/// Throws InputError if there are more than two classes and `options` are not the default.
void require_decidable(const DecisionOptions& options, int class_count);

/// The threshold and the calibration in a sentence or two.
[[nodiscard]] std::string describe_decision(const DecisionOptions& options);

/// From one held-out score, from 0 to 1, for each infant. `labels` are 0 and 1, and hold both.
///
/// A threshold lies midway between two scores. A calibration always rises, so that it changes
/// neither the order of the infants nor their classes.
[[nodiscard]] Decision learn_decision(std::span<const double> scores, std::span<const int> labels,
                                      const DecisionOptions& options);

}  // namespace kinfant::evaluation
