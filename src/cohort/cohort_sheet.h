#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cohort/kept_columns.h"
#include "cohort/problem.h"
#include "cohort/sheet_columns.h"
#include "cohort/study_entry.h"
#include "core/cohort.h"
#include "formats/sheets/date_mask.h"

namespace kinfant::cohort {

/// One recording as the user listed it. Only `recording` is free of dates, and fit to be stored.
struct CohortRow {
  int number = 0;               // 0 for a file that was found in a folder.
  std::string file;             // As typed.
  std::filesystem::path input;  // Empty if the row names no file.
  std::string typed_id;         // Empty if the sheet gives the recording no id.
  std::string recording_date;   // As 2026-06-14, unless it is a plain number; or empty.
  CohortRecording recording;    // Its infant, family, site, age and values.
  PrivateCells private_cells;
  std::vector<RowOption> options;
  formats::DateMask mask;
  std::vector<Problem> problems;

  [[nodiscard]] bool fails() const;
};

struct CohortSheet {
  std::vector<std::string> columns;          // Those of `values`.
  std::vector<std::string> private_columns;  // Those of `private_cells`.
  std::string file_column;
  std::string id_column;
  std::vector<CohortRow> rows;
  std::vector<Problem> problems;  // Those of no one row.
};

/// A sheet that says more about the infants or recordings of another.
struct JoinedSheet {
  std::filesystem::path path;
  std::string worksheet;
};

struct CohortSheetOptions {
  ColumnMap columns;
  std::optional<formats::DateOrder> date_order;
  std::string worksheet;
  std::string encoding;  // Of every sheet that is text without a byte-order mark.
  std::vector<JoinedSheet> joined;
  std::vector<std::string> ignored_columns;  // Headers of columns that are not read.
  ColumnChoice shown;
};

/// Reads a sheet, or makes one for a folder in which each recording is of another infant.
///
/// What is wrong with a row or a column comes back as a problem. It throws InputError only if
/// there is no table with the two required columns and at least one row.
[[nodiscard]] CohortSheet read_cohort_sheet(const std::filesystem::path& path,
                                            const CohortSheetOptions& options);

/// The same for a sheet's content. `path` names it, and is where its files are looked for.
/// `joined` has the content of each of `options.joined`.
[[nodiscard]] CohortSheet parse_cohort_sheet(std::string_view content,
                                             const std::filesystem::path& path,
                                             const CohortSheetOptions& options,
                                             std::span<const std::string> joined = {});

}  // namespace kinfant::cohort
