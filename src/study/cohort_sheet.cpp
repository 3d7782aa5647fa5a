#include "study/cohort_sheet.h"

#include <algorithm>

#include "core/error.h"
#include "core/input_file.h"
#include "formats/text.h"
#include "study/bundle_files.h"
#include "study/date_columns.h"
#include "study/id_checks.h"
#include "study/input_search.h"
#include "study/kept_columns.h"
#include "study/label.h"
#include "study/sheet_ages.h"

namespace kinfant {
namespace fs = std::filesystem;
namespace {

using Effect = Problem::Effect;

/// A sheet that was made on Windows has backslashes.
fs::path input_path(std::string file, const fs::path& sheet) {
  std::error_code unreadable;
  if (!fs::exists(sheet.parent_path() / file, unreadable)) {
    std::ranges::replace(file, '\\', '/');
  }
  return sheet.parent_path() / file;
}

std::vector<RowOption> options_of(const SheetRow& row, const SheetColumns& columns,
                                  const SheetDates& dates) {
  std::vector<RowOption> options;
  for (const std::string_view role : kOptionRoles) {
    const std::optional<int> column = columns.find(role);
    const std::string_view cell = columns.cell(row, role);
    if (column && !dates.is_date_column[*column] && !cell.empty()) {
      const bool number = role == "fps" || role == "start" || role == "end";
      options.push_back({std::string(role), columns.header_of(role),
                         number ? with_decimal_point(cell) : std::string(cell)});
    }
  }
  return options;
}

std::vector<Problem> cell_problems(const SheetRow& row, const SheetColumns& columns) {
  if (row.overflows) {
    return {{Effect::kFailsRow, row.number, "",
             "has more cells than the header. Put quotation marks around any value that holds "
             "the separator."}};
  }
  std::vector<Problem> problems;
  for (const std::string_view role : {"file", "infant"}) {
    if (columns.cell(row, role).empty()) {
      problems.push_back({Effect::kFailsRow, row.number, columns.header_of(role),
                          fmt::format("names no {}. Fill the cell, or remove the row.", role)});
    }
  }
  return problems;
}

CohortRow read_row(const SheetRow& cells, const SheetColumns& columns, const DateMask& mask,
                   const fs::path& sheet) {
  CohortRow row{.number = cells.number,
                .recording = {.infant = std::string(columns.cell(cells, "infant"))},
                .mask = mask,
                .problems = cell_problems(cells, columns)};
  if (cells.overflows) {
    row.recording.infant = mask(row.recording.infant, Suspicion::kText);
    return row;
  }
  row.file = columns.cell(cells, "file");
  row.input = row.file.empty() ? fs::path() : input_path(row.file, sheet);
  row.typed_id = columns.cell(cells, "recording");
  row.recording.family = columns.cell(cells, "family");
  row.recording.site = mask(columns.cell(cells, "site"), Suspicion::kText);
  return row;
}

CohortSheet sheet_for_folder(const fs::path& folder) {
  CohortSheet sheet{.columns = {"file"}};
  for (const fs::path& input : find_recordings(folder)) {
    const fs::path relative = input.lexically_relative(folder);
    // The whole path, since each infant's folder may hold a video of the same name.
    std::string id = (relative.parent_path() / recording_stem(input)).string();
    std::ranges::replace(id, '/', '-');
    const DateMask mask;
    sheet.rows.push_back(
        {.file = relative.string(),
         .input = input,
         .typed_id = mask(id, Suspicion::kFileName),
         .recording = {.values = {mask(relative.string(), Suspicion::kFileName)}}});
  }
  if (sheet.rows.empty()) {
    throw InputError("{}: holds no video and no pose file.", folder.string());
  }
  return sheet;
}

}  // namespace

bool CohortRow::fails() const {
  return std::ranges::any_of(problems, [](const auto& p) { return p.effect != Effect::kWarning; });
}

CohortSheet parse_cohort_sheet(std::string_view content, const fs::path& path,
                               const CohortSheetOptions& options) {
  const Sheet sheet = parse_sheet(
      content, path.string(),
      {.is_header = cohort_header_test(options.columns), .worksheet = options.worksheet});
  const SheetColumns columns(sheet.header, options.columns, path.string());
  if (sheet.rows.empty()) {
    throw InputError("{}: has a header and no rows. List one recording on each.", path.string());
  }
  const SheetDates dates = find_dates(sheet, columns, options.keep_columns);
  const SheetAges ages = ages_of(sheet, columns, options.date_order);
  const std::vector<KeptColumn> kept = kept_columns(sheet, columns, dates);

  CohortSheet cohort{.file_column = columns.header_of("file"),
                     .id_column = columns.header_of("recording"),
                     .problems = ages.problems};
  std::ranges::transform(kept, std::back_inserter(cohort.columns), &KeptColumn::name);
  for (std::size_t column = 0; column < sheet.header.size(); ++column) {
    if (dates.is_date_column[column]) {
      cohort.date_columns.push_back(excerpt(sheet.header[column]));
    }
  }
  for (std::size_t i = 0; i < sheet.rows.size(); ++i) {
    CohortRow row = read_row(sheet.rows[i], columns, dates.masks[i], path);
    row.recording.age_days = ages.rows[i].days;
    std::ranges::copy(ages.rows[i].problems, std::back_inserter(row.problems));
    if (!row.file.empty()) {
      row.options = options_of(sheet.rows[i], columns, dates);
    }
    for (const KeptColumn& column : kept) {
      row.recording.values.push_back(kept_value(sheet.rows[i], column, row.mask));
    }
    cohort.rows.push_back(std::move(row));
  }
  cohort.rows = check_ids(std::move(cohort.rows), columns, dates);
  return cohort;
}

CohortSheet read_cohort_sheet(const fs::path& path, const CohortSheetOptions& options) {
  if (fs::is_directory(path) && fs::exists(path / kBundleFileName)) {
    const fs::path sheet = path / kBundleSheetName;
    return parse_cohort_sheet(read_file(sheet, kMaxSheetBytes), sheet, options);
  }
  if (fs::is_directory(path)) {
    return sheet_for_folder(path);
  }
  if (has_video_extension(path)) {
    throw InputError("{}: is a video. Give batch a sheet or a folder, or use kinfant analyze.",
                     path.string());
  }
  return parse_cohort_sheet(read_file(path, kMaxSheetBytes), path, options);
}

}  // namespace kinfant
