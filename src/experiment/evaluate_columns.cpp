#include "experiment/evaluate_columns.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "cohort/label.h"
#include "cohort/target.h"
#include "core/error.h"
#include "formats/text.h"
#include "numeric/statistics.h"

namespace kinfant::experiment {
namespace {

using ScoresOfValues = std::vector<std::vector<double>>;  // For each of a column's classes.

/// Not 1,250, which may be a thousand times what it reads as.
bool is_number(const std::string& text) {
  constexpr std::size_t kThousandsLength = 4;
  const bool ambiguous = text.size() > kThousandsLength && !text.starts_with("0,") &&
                         text[text.size() - kThousandsLength] == ',';
  return !ambiguous && cohort::label_number(text).has_value();
}

Target in_quarters(const Target& column) {
  std::vector<double> numbers;
  numbers.reserve(column.labels.size());
  for (const std::optional<int>& label : column.labels) {
    numbers.push_back(label ? *cohort::label_number(column.classes[*label]) : kMissing);
  }
  const std::array cuts = {numeric::quantile(numbers, 0.25), numeric::median(numbers),
                           numeric::quantile(numbers, 0.75)};
  Target quarters{.name = column.name};
  std::vector<int> quarter_of;  // The classes rise by value.
  const auto place = [&](std::size_t i) {
    return std::ranges::lower_bound(cuts, *cohort::label_number(column.classes[i]));
  };
  for (std::size_t first = 0, i = 0; i < column.classes.size(); ++i) {
    quarter_of.push_back(static_cast<int>(quarters.classes.size()));
    if (i + 1 == column.classes.size() || place(i + 1) != place(i)) {
      quarters.classes.push_back(first == i ? column.classes[i]
                                            : column.classes[first] + " to " + column.classes[i]);
      first = i + 1;
    }
  }
  for (const std::optional<int>& label : column.labels) {
    quarters.labels.push_back(label ? std::optional(quarter_of[*label]) : std::nullopt);
  }
  return quarters;
}

ScoresOfValues as_classes(const Target& column, const std::vector<std::string>& classes) {
  const auto all_within = [&](const Target& known) {
    return std::ranges::all_of(column.classes,
                               [&](auto& value) { return !!cohort::find_class(known, value); });
  };
  Target known{.classes = classes};
  if (classes.size() == 2 && !all_within(known)) {
    known.classes = {"0", "1"};
  }
  ScoresOfValues scores;
  for (const std::string& value : column.classes) {
    if (!all_within(known)) {
      throw input_error(
          "`predictors`: the column '{0}' holds other values than the target's classes. Say which "
          "are positive, as in '{0}={1}', or for numbers give a threshold, as in '{0}>5'.",
          formats::excerpt(column.name), formats::excerpt(value));
    }
    scores.emplace_back(classes.size())[*cohort::find_class(known, value)] = 1;
  }
  return scores;
}

ScoresOfValues with_positives(const Target& column, std::string_view list) {
  ScoresOfValues scores(column.classes.size(), {1, 0});
  // A value may itself hold a comma.
  const std::string_view separator = cohort::find_class(column, list) ? "\n" : ",";
  for (const auto item : std::views::split(list, separator)) {
    const std::string_view value(item.begin(), item.end());
    const std::optional<int> found = cohort::find_class(column, value);
    if (!found) {
      throw input_error("`predictors`: the column '{}' never holds '{}'.",
                        formats::excerpt(column.name), formats::excerpt(value));
    }
    scores[*found] = {0, 1};
  }
  return scores;
}

ScoresOfValues as_numbers(const Target& column, double sign) {
  ScoresOfValues scores;
  for (const std::string& value : column.classes) {
    if (!is_number(value)) {
      throw input_error(
          "`predictors`: the column '{}' holds '{}', which is not a number, or may have a "
          "thousands "
          "separator.",
          formats::excerpt(column.name), formats::excerpt(value));
    }
    scores.push_back({0, sign * *cohort::label_number(value)});
  }
  return scores;
}

}  // namespace

Target column_groups(const std::string& name, const std::vector<std::string>& values) {
  constexpr int kMaxNumberGroups = 8;
  constexpr int kMaxGroups = 20;
  Target column = cohort::make_target(name, values);
  const int count = static_cast<int>(column.classes.size());
  if (count > kMaxNumberGroups && std::ranges::all_of(column.classes, is_number)) {
    return in_quarters(column);
  }
  if (count == 0 || count > kMaxGroups) {
    throw input_error(
        "`by`: the column '{}' has {} different values. It needs numbers, or 1 to {}.",
        formats::excerpt(name), count, kMaxGroups);
  }
  return column;
}

std::vector<std::string> joined_labels_caution(const Target& labels,
                                               const std::vector<std::string>& classes) {
  if (classes.size() > 2 || labels.classes.size() <= 2) {
    return {};
  }
  std::vector<std::string> phrases;
  const std::optional<int> positive = cohort::find_class(labels, classes[1]);
  for (int label = 0; label < std::ssize(labels.classes); ++label) {
    if (label != positive) {
      phrases.push_back(fmt::format("'{}' ({})", formats::excerpt(labels.classes[label]),
                                    std::ranges::count(labels.labels, label)));
    }
  }
  return {fmt::format("These labels all count as negative, in this many rows: {}.",
                      fmt::join(phrases, ", "))};
}

ColumnPredictor read_column_predictor(std::string_view text, const Cohort& cohort,
                                      const std::vector<std::string>& classes) {
  const std::size_t split = std::min(text.find_first_of("=<>"), text.size());
  const Target column = cohort::make_target(cohort, formats::trim(text.substr(0, split)));
  ColumnPredictor predictor{.column = column.name, .rule = "read as the predicted class"};
  ScoresOfValues scores;
  if (split == text.size()) {
    scores = as_classes(column, classes);
  } else if (const std::string_view rest = text.substr(split + 1); classes.size() > 2) {
    throw input_error("`predictors` '{}' is for two classes. Of more, name the column alone.",
                      formats::excerpt(text));
  } else if (text[split] == '=' && !rest.empty()) {
    scores = with_positives(column, rest);
    predictor.rule = fmt::format("positive if it is any of: {}", rest);
  } else if (const std::optional<double> limit = cohort::label_number(rest)) {
    const bool above = text[split] == '>';
    scores = as_numbers(column, above ? 1 : -1);
    predictor.threshold = above ? *limit : -*limit;
    predictor.rule = fmt::format("positive if it is {} {}{}", above ? "above" : "below", *limit,
                                 above ? "" : ", so its score is minus its value");
  } else {
    throw input_error("`predictors` '{}' needs values after =, or a number after > or <.",
                      formats::excerpt(text));
  }
  for (const std::optional<int>& label : column.labels) {
    predictor.class_scores.push_back(label ? scores[*label] : std::vector<double>());
  }
  return predictor;
}

evaluation::MethodPredictions column_predictions(const ColumnPredictor& predictor,
                                                 const methods::ExampleSet& examples,
                                                 const evaluation::Folds& folds) {
  constexpr std::string_view kEmpty = "The cell is empty.";
  evaluation::MethodPredictions predictions{
      .name = fmt::format("{}{}", evaluation::kColumnPrefix, predictor.column)};
  for (const methods::LabelledRecording& recording : examples.recordings) {
    const int fold = folds.of_infant.at(recording.infant_index);
    if (fold == evaluation::Folds::kTrainingOnly) {
      continue;
    }
    const std::vector<double>& scores = predictor.class_scores[recording.row];
    if (scores.empty()) {
      predictions.withheld.push_back({recording.infant, recording.recording, std::string(kEmpty)});
    } else {
      predictions.recordings.push_back(
          evaluation::with_scores(recording, folds.folds[fold], scores, {predictor.threshold}));
    }
  }
  if (predictions.recordings.empty()) {
    predictions.why_not_run = "The column is empty for all the recordings that were tested.";
  }
  return predictions;
}

}  // namespace kinfant::experiment
