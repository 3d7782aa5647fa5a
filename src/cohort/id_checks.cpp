#include "cohort/id_checks.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "cohort/id_spellings.h"
#include "cohort/loose_key.h"
#include "formats/text.h"

namespace kinfant::cohort {
namespace {

using Effect = Problem::Effect;

/// An id goes into every output, and unlike other text it cannot be masked and still do its job.
std::vector<CohortRow> check_ids_for_dates(std::vector<CohortRow> rows,
                                           std::string CohortRecording::* field,
                                           const std::string& column) {
  const auto holds_own_date = [field](const CohortRow& row) {
    return row.mask(row.recording.*field, formats::DateContext::kId) != row.recording.*field;
  };
  // Among many long codes, a few hold the six digits of one of their row's dates by chance.
  constexpr int kRowsPerCoincidence = 50;
  const bool by_chance =
      std::ranges::count_if(rows, holds_own_date) * kRowsPerCoincidence < std::ssize(rows);
  for (CohortRow& row : rows) {
    const std::string& id = row.recording.*field;
    const bool looks_dated = formats::DateMask()(id, formats::DateContext::kText) != id;
    if (holds_own_date(row) && (looks_dated || !by_chance)) {
      row.problems.push_back(
          {Effect::kStopsRun, row.number, column,
           "the id holds a date, which would give the date of birth away in "
           "every output. Use a study code, or --keep-column if it is no date."});
    } else if (looks_dated) {
      row.problems.push_back({Effect::kWarning, row.number, column,
                              "the id could be read as a date, and goes into every output. If it "
                              "is one, use a study code."});
    }
  }
  return rows;
}

/// "A01" and "a01" as two infants would put one child on both sides of a validation.
std::vector<CohortRow> spell_alike(std::vector<CohortRow> rows,
                                   std::string CohortRecording::* field,
                                   const std::string& column) {
  std::map<std::string, const CohortRow*> first_use;
  for (CohortRow& row : rows) {
    std::string& text = row.recording.*field;
    const CohortRow* first = first_use.try_emplace(loose_key(text), &row).first->second;
    if (first->recording.*field != text) {
      row.problems.push_back(
          {Effect::kWarning, row.number, column,
           fmt::format("'{}' is taken to be the '{}' of row {}.", formats::excerpt(text),
                       formats::excerpt(first->recording.*field), first->number)});
      text = first->recording.*field;
    }
  }
  return rows;
}

}  // namespace

std::vector<CohortRow> check_ids(std::vector<CohortRow> rows,
                                 const std::vector<std::string>& header,
                                 const SheetColumns& columns, const ColumnChoice& choice) {
  for (const auto& [field, role] : {std::pair(&CohortRecording::infant, "infant"),
                                    std::pair(&CohortRecording::family, "family")}) {
    if (const std::optional<int> column = columns.find(role);
        column && !choice.names(header[*column])) {
      rows = check_ids_for_dates(std::move(rows), field, columns.header_of(role));
    }
    rows = spell_alike(std::move(rows), field, columns.header_of(role));
  }
  return spell_alike(std::move(rows), &CohortRecording::site, columns.header_of("site"));
}

std::vector<Problem> ids_changed_as_numbers(const StackedSheets& sheets,
                                            const SheetColumns& columns) {
  std::vector<Problem> problems;
  const std::vector<formats::SheetRow>& rows = sheets.table.rows;
  for (const char* role : {"infant", "family", "site"}) {
    IdSpellingCheck spellings;
    std::set<std::string> seen;
    const auto stop = [&](std::string message) {
      problems.push_back({Effect::kStopsRun, 0, columns.header_of(role), std::move(message)});
    };
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const std::string_view id = columns.cell(rows[row], role);
      if (rows[row].overflows || !seen.insert(loose_key(id)).second) {
        continue;
      }
      if (const std::string doubt = spellings.doubt_about(id); !doubt.empty()) {
        stop(fmt::format("{} brings a second spelling: {}", sheets.place_of(row), doubt));
      } else if (is_rounded_id(id)) {
        stop(fmt::format(
            "{} has '{}', which is what a spreadsheet leaves of a long id. Format the column as "
            "text, and enter the ids again.",
            sheets.place_of(row), formats::excerpt(id)));
      }
    }
  }
  return problems;
}

}  // namespace kinfant::cohort
