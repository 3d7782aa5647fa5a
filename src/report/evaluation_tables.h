#pragma once

#include <string>
#include <vector>

#include "evaluation/evaluation.h"

// The figures of an evaluation as tables of text.

namespace kinfant::report {

struct EvaluationCell {
  std::string text;
  std::string below;  // In small type: an interval, a p-value or a count.
  double shade = 0;   // From 0 to 1.
};

struct EvaluationRow {
  EvaluationCell heading;
  std::vector<EvaluationCell> cells;
  std::string style;  // A class of styles/evaluation.css.
};

struct EvaluationTable {
  std::string caption;
  std::vector<std::string> columns;  // The first is over the rows' headings.
  std::vector<EvaluationRow> rows;
  std::string style;
};

/// "0.87", or a dash where it is undefined. Only a figure that is 1 reads as 1.00.
[[nodiscard]] std::string format_figure(double value);

/// Rising ones as "0.41, 0.50, 0.62", or very many as their range.
[[nodiscard]] std::string format_thresholds(const std::vector<double>& thresholds);

/// "p = 0.012", "p < 0.001", or nothing where it is undefined.
[[nodiscard]] std::string format_p(double p);

[[nodiscard]] EvaluationTable results_table(const evaluation::Results& evaluation);
[[nodiscard]] EvaluationTable differences_table(const evaluation::Results& evaluation);
[[nodiscard]] EvaluationTable permutations_table(const evaluation::Results& evaluation);
[[nodiscard]] EvaluationTable leak_table(const evaluation::Results& evaluation);
[[nodiscard]] EvaluationTable flow_table(const evaluation::Results& evaluation);
[[nodiscard]] EvaluationTable infants_table(const evaluation::Results& evaluation);

/// Rows are by `row_title` and columns by `column_title`. Of two classes the positive comes first.
[[nodiscard]] EvaluationTable cross_table(const evaluation::ConfusionMatrix& counts,
                                          const std::vector<std::string>& classes,
                                          const std::string& row_title,
                                          const std::string& column_title);

[[nodiscard]] EvaluationTable classes_table(const evaluation::PredictorResult& result,
                                            const std::vector<std::string>& classes);

/// The first row has those that were used. Of the others, those with the same answers share a row.
[[nodiscard]] EvaluationTable thresholds_table(const evaluation::PredictorResult& result);

[[nodiscard]] EvaluationTable noise_table(const std::vector<evaluation::NoiseResult>& results);

[[nodiscard]] EvaluationTable subgroups_table(const std::vector<evaluation::Subgroup>& subgroups,
                                              const std::string& title);
[[nodiscard]] EvaluationTable groups_table(const evaluation::ScoresByColumn& result);
[[nodiscard]] EvaluationTable rank_sum_table(const evaluation::ScoresByColumn& result);

}  // namespace kinfant::report
