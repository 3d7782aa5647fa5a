#include "sharing/export/shared_columns.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <regex>

#include "cohort/input_search.h"
#include "cohort/label.h"
#include "cohort/sheet_columns.h"
#include "cohort/target.h"
#include "core/error.h"
#include "formats/table.h"
#include "formats/text.h"
#include "ratings/rating.h"

namespace kinfant::sharing {
namespace {

bool names_a_file(const std::string& cell) {
  static const std::regex path(R"(^(~?/|\.\.?/|\w+://)\S|\\)");
  return cohort::has_recording_extension(cell) || std::regex_search(cell, path);
}

bool is_free_text(const std::string& cell) {
  constexpr int kMostWords = 6;
  constexpr std::size_t kMostBytes = 100;
  return cell.size() > kMostBytes || std::ranges::count(cohort::label_key(cell), ' ') >= kMostWords;
}

/// A short id or a number can equal a cell by chance, but not in every row.
bool repeats(const std::vector<std::string>& values, const std::vector<std::string>& id_of_row) {
  constexpr std::size_t kDistinctiveLength = 4;
  std::set<std::string> ids;
  int filled = 0;
  int equal = 0;
  for (std::size_t row = 0; row < values.size(); ++row) {
    const std::string id = cohort::label_key(id_of_row[row]);
    const std::string cell = cohort::label_key(values[row]);
    filled += cell.empty() ? 0 : 1;
    equal += !cell.empty() && cell == id ? 1 : 0;
    if (id.size() >= kDistinctiveLength && !cohort::label_number(id)) {
      if (cell.find(id) != std::string::npos) {
        return true;
      }
      ids.insert(id);
    }
  }
  const auto is_an_id = [&ids](const std::string& cell) {
    return ids.contains(cohort::label_key(cell));
  };
  return (filled > 1 && equal == filled) || std::ranges::any_of(values, is_an_id);
}

bool repeats_ids(const std::vector<std::string>& values, const Cohort& cohort,
                 std::string CohortRecording::* field) {
  std::vector<std::string> ids(cohort.recordings.size());
  std::ranges::transform(cohort.recordings, ids.begin(), field);
  return repeats(values, ids);
}

void require_shareable(const SharedColumn& column, const Cohort& cohort,
                       const std::vector<std::string>& files) {
  const auto refuse = [&column](std::string_view content) {
    throw input_error(
        "--include {}: holds {}, which no bundle may. Leave it out, or give the sheet a column of "
        "classes or numbers in its place.",
        formats::excerpt(column.name), content);
  };
  if (std::ranges::any_of(column.values, is_free_text)) {
    refuse("free text");
  }
  if (formats::column_key(column.name) == "file" ||
      std::ranges::any_of(column.values, names_a_file) || repeats(column.values, files)) {
    refuse("files' names or paths");
  }
  if (repeats_ids(column.values, cohort, &CohortRecording::infant) ||
      repeats_ids(column.values, cohort, &CohortRecording::family)) {
    refuse("the study's own ids");
  }
}

/// A rater's columns end with the rater's name.
std::string without_rater(const std::string& header, const std::vector<std::string>& raters,
                          study::ExportKey& key) {
  std::string rater;
  for (const std::string& candidate : raters) {
    const std::string name = ratings::rater_key(candidate);
    if (name.size() > rater.size() && formats::column_key(header).ends_with("_" + name)) {
      rater = name;
    }
  }
  if (rater.empty()) {
    return header;
  }
  const std::string whole = formats::column_key(header);
  return whole.substr(0, whole.size() - rater.size()) +
         formats::column_key(key.id_for("rater", rater));
}

/// The poses are trimmed and flipped already, and `batch` must not do it again.
std::string without_role(const std::string& header) {
  const std::string name = formats::column_key(header);
  const bool is_option = name == "rotation" || std::ranges::count(cohort::kOptionRoles, name) > 0;
  return is_option || name == "age" ? "sheet_" + header : header;
}

SharedColumn column_named(const Cohort& cohort, const std::string& name) {
  const auto header =
      std::ranges::find(cohort.columns, formats::column_key(name), formats::column_key);
  if (header == cohort.columns.end()) {
    throw input_error("--include: the study has no column '{}'. Its columns are: {}.",
                      formats::excerpt(name), fmt::join(cohort.columns, ", "));
  }
  return {*header, cohort::column_values(cohort, *header)};
}

SharedColumn site_column(const Cohort& cohort, study::ExportKey& key) {
  SharedColumn column{.name = "site"};
  for (const CohortRecording& recording : cohort.recordings) {
    column.values.push_back(recording.site.empty() ? "" : key.id_for("site", recording.site));
  }
  return column;
}

}  // namespace

std::vector<SharedColumn> shared_columns(const Cohort& cohort,
                                         const std::vector<std::string>& files,
                                         const std::vector<std::string>& names,
                                         const std::vector<std::string>& raters,
                                         study::ExportKey& key) {
  std::set<std::string> seen = {"recording", "infant", "family", "age_days"};
  std::vector<SharedColumn> columns;
  for (const std::string& name : names) {
    if (!seen.insert(formats::column_key(name)).second) {
      continue;
    }
    if (formats::column_key(name) == "site") {
      columns.push_back(site_column(cohort, key));
      continue;
    }
    SharedColumn column = column_named(cohort, name);
    require_shareable(column, cohort, files);
    column.name = without_role(without_rater(column.name, raters, key));
    columns.push_back(std::move(column));
  }
  return columns;
}

}  // namespace kinfant::sharing
