#include "experiment/io/predictions_table.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "cohort/id_spellings.h"
#include "cohort/label.h"
#include "cohort/loose_key.h"
#include "cohort/target.h"
#include "core/error.h"
#include "formats/error_values.h"
#include "formats/sheets/sheet.h"
#include "formats/text.h"
#include "kinfant/pose_track.h"

namespace kinfant::experiment {
namespace {

/// Gives a name the spelling that it first had.
class Spellings {
 public:
  std::string operator()(const std::string& name) {
    return first_.try_emplace(cohort::loose_key(name), name).first->second;
  }

 private:
  std::map<std::string, std::string> first_;
};

int require_column(const formats::TableReader& table, std::string_view name,
                   const std::string& file) {
  const std::optional<int> column = table.find_column(name);
  if (!column) {
    std::vector<std::string> header(table.header().size());
    std::ranges::transform(table.header(), header.begin(), formats::excerpt);
    throw input_error(
        "{}: has no column '{}'. Its columns are: {}. Predictions need method, infant, label and "
        "score.",
        file, formats::excerpt(name), fmt::join(header, ", "));
  }
  return *column;
}

/// Reads rows by the names of their columns.
class RowReader {
 public:
  RowReader(formats::TableReader& table, const std::string& file) : table_(table) {
    for (const char* name : {"method", "infant", "label"}) {
      columns_[name] = require_column(table, name, file);
    }
    for (const char* name : {"score", "recording", "fold", "site", "predicted", "positive_class",
                             "threshold", "age_days", "probability", "source"}) {
      columns_[name] = table.find_column(name);
    }
  }

  [[nodiscard]] std::string text(std::string_view name) const {
    const std::optional<int> column = columns_.at(name);
    const std::string cell = column ? table_.text(*column) : "";
    return formats::is_error_value(cell) ? "" : cell;
  }

  [[nodiscard]] PredictionRow read() {
    for (const char* name : {"method", "infant"}) {
      if (text(name).empty()) {
        throw input_error("{}: the column '{}' is empty. Fill it or remove the row.",
                          table_.where(), name);
      }
    }
    for (auto& [name, spellings] : ids_) {
      const std::string id = text(name);
      if (const std::string doubt = spellings.doubt_about(id); !doubt.empty()) {
        throw input_error("{}: the column '{}' has {}", table_.where(), name, doubt);
      }
      if (cohort::is_rounded_id(id)) {
        throw input_error(
            "{}: the {} '{}' is what a spreadsheet leaves of a long id. Format the column as text, "
            "and enter the ids again.",
            table_.where(), name, formats::excerpt(id));
      }
    }
    return {.line = table_.line(),
            .method = methods_(text("method")),
            .infant = infants_(text("infant")),
            .recording = text("recording"),
            .fold = text("fold"),
            .site = sites_(text("site")),
            .label = text("label"),
            .predicted = text("predicted"),
            .positive = text("positive_class"),
            .score = number("score"),
            .threshold = number("threshold"),
            .probability = number("probability"),
            .age_days = number("age_days")};
  }

 private:
  [[nodiscard]] double number(std::string_view name) {
    const std::optional<int> column = columns_.at(name);
    return column ? table_.number(*column) : kMissing;
  }

  formats::TableReader& table_;
  std::map<std::string_view, std::optional<int>> columns_;
  Spellings methods_, infants_, sites_;
  std::map<std::string_view, cohort::IdSpellingCheck> ids_ = {{"infant", {}}, {"site", {}}};
};

bool is_header(const std::vector<std::string>& keys) {
  return std::ranges::count(keys, "infant") > 0 && std::ranges::count(keys, "label") > 0;
}

Target read_labels(std::string_view content, const std::string& file) {
  formats::TableReader table(content, file, is_header);
  const int column = require_column(table, "label", file);
  std::vector<std::string> cells;
  while (table.next_row()) {
    cells.push_back(table.text(column));
  }
  Target labels = cohort::make_target("label", cells);
  if (labels.classes.empty() || std::ssize(labels.classes) > kMaxPredictedClasses) {
    throw input_error("{}: the column 'label' holds {} classes. It needs from 2 to {}.", file,
                      labels.classes.size(), kMaxPredictedClasses);
  }
  return labels;
}

/// From a class to its column. The class is matched as a label, since "FM-" is not "FM".
std::map<int, int> class_score_columns(const formats::TableReader& table, const Target& labels) {
  std::map<int, int> columns;
  for (int column = 0; labels.classes.size() > 2 && column < std::ssize(table.header()); ++column) {
    const std::string& name = table.header()[column];
    const std::string start = formats::lower_case(name.substr(0, kClassScorePrefix.size()));
    if (start == kClassScorePrefix || start == "score ") {
      if (const std::optional<int> label = cohort::find_class(labels, name.substr(start.size()))) {
        columns[*label] = column;
      }
    }
  }
  return columns;
}

}  // namespace

std::string PredictionsTable::where(const PredictionRow& row) const {
  return fmt::format("{}:{}", file, row.line);
}

PredictionsTable read_predictions_table(const std::filesystem::path& path,
                                        const std::vector<std::string>& further,
                                        const std::string& encoding) {
  const std::string content = formats::read_table_text(
      path, kMaxPredictionsBytes, {.is_header = is_header, .encoding = encoding});
  PredictionsTable raw{.file = path.string(), .labels = read_labels(content, path.string())};
  formats::TableReader table(content, raw.file, is_header);
  RowReader reader(table, raw.file);
  const std::map<int, int> score_columns = class_score_columns(table, raw.labels);
  if (score_columns.empty()) {
    require_column(table, "score", raw.file);
  }
  for (int place = 0; const auto& [label, column] : score_columns) {
    raw.score_places[label] = place++;
  }
  std::vector<int> further_columns(further.size());
  std::ranges::transform(further, further_columns.begin(), [&](const std::string& name) {
    return require_column(table, name, raw.file);
  });
  raw.further.resize(further.size());

  while (table.next_row()) {
    PredictionRow& row = raw.rows.emplace_back(reader.read());
    for (const auto& [label, column] : score_columns) {
      row.class_scores.push_back(table.number(column));
    }
    for (std::size_t i = 0; i < further.size(); ++i) {
      raw.further[i].push_back(table.text(further_columns[i]));
    }
    raw.simulated = raw.simulated || cohort::label_key(reader.text("source")) == kSimulatedSource;
  }
  return raw;
}

}  // namespace kinfant::experiment
