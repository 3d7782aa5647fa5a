#pragma once

#include <array>
#include <span>
#include <string_view>

#include "evaluation/predictions.h"
#include "numeric/intervals.h"
#include "numeric/matrix.h"

namespace kinfant::evaluation {

/// Counts of infants: a row for each true class, and a column for each predicted one.
using ConfusionMatrix = numeric::Matrix<int>;

[[nodiscard]] ConfusionMatrix confusion_of(std::span<const ScoredInfant> infants, int class_count);

/// Per infant. Of more than two classes, all but accuracy and MCC are means over the classes, each
/// against the rest. A figure whose denominator is 0 is undefined, as is a mean that holds one.
struct Metrics {
  numeric::Estimate auc;
  numeric::Estimate accuracy;
  numeric::Estimate balanced_accuracy;
  numeric::Estimate sensitivity;
  numeric::Estimate specificity;
  numeric::Estimate ppv;
  numeric::Estimate npv;
  numeric::Estimate f1;
  numeric::Estimate mcc;
};

struct MetricInfo {
  std::string_view key;  // In files.
  std::string_view label;
  numeric::Estimate Metrics::* member;
};

inline constexpr std::array<MetricInfo, 9> kMetricInfos = {{
    {"auc", "AUC", &Metrics::auc},
    {"sensitivity", "Sensitivity", &Metrics::sensitivity},
    {"specificity", "Specificity", &Metrics::specificity},
    {"ppv", "PPV", &Metrics::ppv},
    {"npv", "NPV", &Metrics::npv},
    {"accuracy", "Accuracy", &Metrics::accuracy},
    {"balanced_accuracy", "Balanced accuracy", &Metrics::balanced_accuracy},
    {"f1", "F1", &Metrics::f1},
    {"mcc", "MCC", &Metrics::mcc},
}};

/// Intervals are Clopper-Pearson for accuracy, sensitivity and specificity, logit for PPV and NPV,
/// and those of `auc_estimate`. The rest, and means over classes, take theirs from draws of each
/// class's row of the confusion matrix under Jeffreys' prior, which are the same on every call.
[[nodiscard]] Metrics compute_metrics(std::span<const ScoredInfant> infants, int class_count);

/// Only those whose intervals need no draws, which is far quicker: accuracy and, of two classes,
/// sensitivity, specificity, PPV and NPV.
[[nodiscard]] Metrics count_metrics(const ConfusionMatrix& counts);

/// Matthews' correlation, which for two classes is the phi coefficient. NaN if either side of the
/// table has one class only.
[[nodiscard]] double phi_coefficient(const ConfusionMatrix& table);

/// The infants as two classes, of which `label` is the positive one.
[[nodiscard]] std::vector<ScoredInfant> one_against_rest(std::span<const ScoredInfant> infants,
                                                         int label);

}  // namespace kinfant::evaluation
