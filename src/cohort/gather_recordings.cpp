#include "cohort/gather_recordings.h"

#include <algorithm>
#include <map>
#include <set>

#include "cohort/label.h"
#include "cohort/loose_key.h"
#include "cohort/row_scopes.h"
#include "core/error.h"
#include "formats/sheets/dates.h"
#include "formats/text.h"

namespace kinfant::cohort {
namespace {

using Effect = Problem::Effect;

/// The first row that gives a cell its value, and the first that gives another.
struct Sources {
  std::size_t first = 0;
  std::optional<std::size_t> differing;
};

/// By column.
using CellSources = std::map<int, Sources>;

class Gatherer {
 public:
  Gatherer(const StackedSheets& sheets, const SheetColumns& columns)
      : sheets_(sheets), rows_(sheets.table.rows), columns_(columns), scopes_(sheets, columns) {}

  GatheredRecordings gather() && {
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      offer(row);
    }
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      if (scopes_.is_recording(row)) {
        add_recording(row);
      }
    }
    for (std::size_t sheet = 0; sheet < sheets_.names.size(); ++sheet) {
      check_matches(sheet);
    }
    gathered_.sheet.header = sheets_.table.header;
    gathered_.sheet.decimal_commas = sheets_.table.decimal_commas;
    return std::move(gathered_);
  }

 private:
  void offer(std::size_t row) {
    for (int column = 0; column < std::ssize(rows_[row].cells); ++column) {
      if (is_blank_label(rows_[row].cells[column])) {
        continue;
      }
      if (const std::optional<RowScope> scope = scopes_.of_cell(row, column)) {
        Sources& sources = offers_[*scope].try_emplace(column, Sources{row}).first->second;
        sources = merged(sources, {row}, column);
      }
    }
    if (scopes_.is_unplaced(row)) {
      gathered_.problems.push_back(
          {.effect = Effect::kStopsRun,
           .message = fmt::format(
               "The infant in {} has several recordings, and the row gives one age or date. Say "
               "whose it is in a column file or recording, or use --ignore-column.",
               sheets_.place_of(row))});
    } else if (scopes_.lacks_its_file(row)) {
      gathered_.problems.push_back({Effect::kWarning, rows_[row].number, columns_.header_of("file"),
                                    "names no file, so this visit is left out."});
    }
  }

  [[nodiscard]] Sources merged(Sources own, const Sources& other, int column) const {
    if (!own.differing) {
      own.differing = agree(own.first, other.first, column) ? other.differing : other.first;
    }
    return own;
  }

  [[nodiscard]] bool agree(std::size_t row, std::size_t other, int column) const {
    const std::string& a = rows_[row].cells[column];
    const std::string& b = rows_[other].cells[column];
    const auto date_of = [](const auto& cell) {
      return formats::parse_date(cell, formats::DateOrder::kYearFirst);
    };
    return a == b || loose_key(a) == loose_key(b) ||
           (label_number(a) && label_number(a) == label_number(b)) ||
           (columns_.role_of(column).ends_with("_date") && date_of(a) && date_of(a) == date_of(b));
  }

  /// Only for the columns that other rows fill.
  CellSources sources_of(std::size_t row) {
    CellSources cells;
    for (RowScope& scope : scopes_.around(row)) {
      if (const auto offered = offers_.find(scope); offered != offers_.end()) {
        for (const auto& [column, other] : offered->second) {
          count_bytes(rows_[other.first].cells[column].size());
          const bool has_own = !is_blank_label(rows_[row].cells[column]);
          Sources& own = cells.try_emplace(column, has_own ? Sources{row} : other).first->second;
          own = merged(own, other, column);
        }
      }
      filmed_.insert(std::move(scope));
    }
    return cells;
  }

  void add_recording(std::size_t row) {
    formats::SheetRow filled = rows_[row];
    std::vector<Problem>& problems = gathered_.row_problems.emplace_back();
    for (const auto& [column, sources] : sources_of(row)) {
      filled.cells[column] = sources.differing ? "" : rows_[sources.first].cells[column];
      if (sources.differing) {
        const bool is_own = columns_.role_of(column).empty();
        problems.push_back(
            {Effect::kFailsRow, filled.number, formats::excerpt(sheets_.table.header[column]),
             fmt::format("{} and {} conflict: they give this recording different values. Correct "
                         "one{}.",
                         sheets_.place_of(sources.first), sheets_.place_of(*sources.differing),
                         is_own ? ", or leave the column out with --ignore-column" : "")});
      }
    }
    gathered_.sheet.rows.push_back(std::move(filled));
  }

  /// Tells of a sheet's rows that reach no recording, and of the recordings that none reaches.
  void check_matches(std::size_t sheet) {
    std::set<RowScope> named;
    std::vector<std::string> unused;
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      if (sheets_.sheet_of_row[row] == sheet && !scopes_.is_recording(row)) {
        if (!filmed_.contains(*named.insert(scopes_.of_row(row)).first)) {
          unused.push_back(std::to_string(rows_[row].number));
        }
      }
    }
    const std::string& name = sheets_.names[sheet];
    if (!unused.empty()) {
      tell(Effect::kWarning, fmt::format("Rows of {} that are about no recording, and are not "
                                         "used: {}.",
                                         name, formats::first_few(unused)));
    }
    std::vector<std::string> unreached;
    for (std::size_t row = 0; row < rows_.size() && sheet > 0; ++row) {
      const auto is_named = [&named](const RowScope& scope) { return named.contains(scope); };
      if (scopes_.is_recording(row) && std::ranges::none_of(scopes_.around(row), is_named)) {
        unreached.push_back(std::to_string(rows_[row].number));
      }
    }
    if (!unreached.empty() && unreached.size() == gathered_.sheet.rows.size()) {
      tell(Effect::kStopsRun,
           fmt::format("No row of {} is about any recording. Spell the infants, and any files, "
                       "recordings or their dates, alike in both sheets.",
                       name));
    } else if (!unreached.empty()) {
      tell(Effect::kWarning, fmt::format("{} has nothing on the recordings in rows {}.", name,
                                         formats::first_few(unreached)));
    }
  }

  void tell(Effect effect, std::string message) {
    gathered_.problems.push_back({.effect = effect, .message = std::move(message)});
  }

  /// A small sheet can give one long text to many recordings.
  void count_bytes(std::size_t bytes) {
    copied_bytes_ += bytes;
    if (copied_bytes_ > formats::kMaxSheetBytes) {
      throw input_error(
          "{}: the rows give their recordings more than {} MB of text, which is the limit. Leave "
          "out long columns with --ignore-column.",
          sheets_.names.front(), formats::kMaxSheetBytes >> 20);
    }
  }

  const StackedSheets& sheets_;
  const std::vector<formats::SheetRow>& rows_;
  const SheetColumns& columns_;
  RowScopes scopes_;
  std::map<RowScope, CellSources> offers_;
  std::set<RowScope> filmed_;  // Those that hold a recording.
  std::size_t copied_bytes_ = 0;
  GatheredRecordings gathered_;
};

}  // namespace

GatheredRecordings gather_recordings(const StackedSheets& sheets, const SheetColumns& columns) {
  return Gatherer(sheets, columns).gather();
}

}  // namespace kinfant::cohort
