#pragma once

#include "methods/classified/classifier_table.h"
#include "methods/method.h"

namespace kinfant::methods {

/// A method that only has to supply features: the classifier that its settings name learns from
/// their z-scores, and a recording's scores are the mean of its windows'.
///
/// In training each class weighs the same, and within it each infant, however many recordings and
/// windows it has. The weights add up to the number of infants, so that a penalty means the same
/// for long and short recordings.
class ClassifiedMethod : public Learner {
 public:
  explicit ClassifiedMethod(const Settings& settings);

  [[nodiscard]] NamedArrays fit(std::span<const Example> examples,
                                const FitOptions& options) const final;
  [[nodiscard]] std::unique_ptr<Predictor> load(const NamedArrays& arrays,
                                                int class_count) const final;
  [[nodiscard]] bool keeps_training_features() const final { return classifier_->keeps_rows; }

 private:
  Settings settings_;
  const ClassifierInfo* classifier_;
};

/// The features of `method` under the classifier that `settings` name.
[[nodiscard]] std::unique_ptr<Learner> with_classifier(std::unique_ptr<Learner> method,
                                                       const Settings& settings);

}  // namespace kinfant::methods
