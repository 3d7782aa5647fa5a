#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/cohort.h"
#include "evaluation/cross_validation.h"

// Columns of a sheet beside the target: to sort scores by, or as predictors in their own right.

namespace kinfant::experiment {

/// The groups that a column's values make. Numbers with too many values to be groups are cut at
/// their quartiles. Throws InputError for no value at all, and for too many different words.
[[nodiscard]] Target column_groups(const std::string& name, const std::vector<std::string>& values);

/// Where more than two `labels` were joined into two `classes`, a sentence that lists the ones on
/// the negative side, so that a mistyped label does not pass unseen. Otherwise none.
[[nodiscard]] std::vector<std::string> joined_labels_caution(
    const Target& labels, const std::vector<std::string>& classes);

/// A column as a predictor, such as a person's rating.
struct ColumnPredictor {
  std::string column;
  std::string rule;                               // How it is read, as a phrase.
  std::vector<std::vector<double>> class_scores;  // For each recording; empty for an empty cell.
  double threshold = 0.5;
};

/// `text` is "COLUMN" for one that holds the classes, or 0 and 1; "COLUMN=A,B" to call those
/// values positive; or "COLUMN>N" or "COLUMN<N" for numbers. Throws InputError.
[[nodiscard]] ColumnPredictor read_column_predictor(std::string_view text, const Cohort& cohort,
                                                    const std::vector<std::string>& classes);

/// Its answers for the recordings that the methods are tested on, whose `row` is in that cohort.
[[nodiscard]] evaluation::MethodPredictions column_predictions(const ColumnPredictor& predictor,
                                                               const methods::ExampleSet& examples,
                                                               const evaluation::Folds& folds);

}  // namespace kinfant::experiment
