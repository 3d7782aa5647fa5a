#include "cohort/cohort_sheet.h"

#include <algorithm>

#include "cohort/bundle_files.h"
#include "cohort/date_orders.h"
#include "cohort/gather_recordings.h"
#include "cohort/gestation_days_column.h"
#include "cohort/id_checks.h"
#include "cohort/input_search.h"
#include "cohort/kept_columns.h"
#include "cohort/label.h"
#include "cohort/sheet_ages.h"
#include "core/error.h"
#include "formats/sheets/xlsx_reader.h"
#include "formats/text.h"
#include "system/input_file.h"

namespace kinfant::cohort {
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

std::vector<RowOption> options_of(const formats::SheetRow& row, const SheetColumns& columns) {
  std::vector<RowOption> options;
  for (const std::string_view role : kOptionRoles) {
    if (const std::string_view cell = columns.cell(row, role); !cell.empty()) {
      const bool number = role == "fps" || role == "start" || role == "end";
      options.push_back({std::string(role), columns.header_of(role),
                         number ? with_decimal_point(cell) : std::string(cell)});
    }
  }
  return options;
}

std::vector<Problem> cell_problems(const formats::SheetRow& row, const SheetColumns& columns) {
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

CohortRow read_row(const formats::SheetRow& cells, const SheetColumns& columns,
                   const formats::DateMask& mask, const fs::path& sheet) {
  CohortRow row{.number = cells.number,
                .recording = {.infant = std::string(columns.cell(cells, "infant"))},
                .mask = mask,
                .problems = cell_problems(cells, columns)};
  if (cells.overflows) {
    row.recording.infant = mask(row.recording.infant, formats::DateContext::kText);
    return row;
  }
  row.file = columns.cell(cells, "file");
  row.input = row.file.empty() ? fs::path() : input_path(row.file, sheet);
  row.typed_id = columns.cell(cells, "recording");
  row.recording_date = columns.cell(cells, "recording_date");
  row.recording.family = columns.cell(cells, "family");
  row.recording.site = mask(columns.cell(cells, "site"), formats::DateContext::kText);
  row.options = row.file.empty() ? std::vector<RowOption>() : options_of(cells, columns);
  return row;
}

/// A header names the file's column and the infant's. A joined sheet's needs only one column to
/// match its rows by.
formats::SheetReadOptions read_options(const CohortSheetOptions& options,
                                       const JoinedSheet* joined) {
  const auto is_header = [&map = options.columns, joined](const std::vector<std::string>& keys) {
    const auto has = [&](const std::string& role) {
      return std::ranges::find_first_of(keys, header_keys(map, role)) != keys.end();
    };
    const bool infant = has("infant") || std::ranges::count(keys, "infant") > 0;
    return joined != nullptr ? infant || has("file") || has("recording") : infant && has("file");
  };
  formats::SheetReadOptions read{.is_header = is_header,
                                 .worksheet = options.worksheet,
                                 .encoding = options.encoding,
                                 .literal_columns = header_keys(options.columns, "age")};
  std::ranges::move(header_keys(options.columns, "gestation"),
                    std::back_inserter(read.literal_columns));
  if (joined != nullptr) {
    read.worksheet = joined->worksheet;
    read.worksheet_option = "--join 'FILE#WORKSHEET'";
  }
  return read;
}

NamedSheet parse_one(std::string_view content, const fs::path& path,
                     const CohortSheetOptions& options, const JoinedSheet* joined) {
  formats::Sheet sheet =
      formats::parse_sheet(content, path.string(), read_options(options, joined));
  const SheetColumns columns(sheet.header, options.columns, path.string());
  return {path, with_iso_dates(std::move(sheet), columns, options.date_order),
          columns.find("age") && !formats::is_xlsx(content)};
}

std::vector<std::string> names_of(const std::vector<KeptColumn>& kept, bool shown) {
  std::vector<std::string> names;
  for (const KeptColumn& column : kept) {
    if (column.shown == shown) {
      names.push_back(column.name);
    }
  }
  return names;
}

CohortSheet cohort_of(const GatheredRecordings& gathered, const SheetColumns& columns,
                      const fs::path& path, const CohortSheetOptions& options, bool ages_as_text) {
  const formats::Sheet& sheet = gathered.sheet;
  const SheetAges ages = ages_of(sheet, columns, options.date_order, ages_as_text);
  const std::vector<KeptColumn> kept = kept_columns(sheet, columns, options.shown);
  CohortSheet cohort{.columns = names_of(kept, /*shown=*/true),
                     .private_columns = names_of(kept, /*shown=*/false),
                     .file_column = columns.header_of("file"),
                     .id_column = columns.header_of("recording"),
                     .problems = gathered.problems};
  std::ranges::copy(ages.problems, std::back_inserter(cohort.problems));
  if (const auto problem = unnamed_gestation_days(sheet, columns, options.columns)) {
    cohort.problems.push_back(*problem);
  }
  const auto private_columns = std::make_shared<std::vector<std::string>>(cohort.private_columns);
  for (std::size_t i = 0; i < sheet.rows.size(); ++i) {
    const formats::SheetRow& cells = sheet.rows[i];
    CohortRow row = read_row(cells, columns, own_dates(cells, columns, kept), path);
    row.recording.age_days = ages.rows[i].days;
    std::ranges::copy(gathered.row_problems[i], std::back_inserter(row.problems));
    std::ranges::copy(ages.rows[i].problems, std::back_inserter(row.problems));
    row.private_cells.columns = private_columns;
    for (const KeptColumn& column : kept) {
      (column.shown ? row.recording.values : row.private_cells.values)
          .push_back(kept_value(cells, column, row.mask));
    }
    cohort.rows.push_back(std::move(row));
  }
  cohort.rows = check_ids(std::move(cohort.rows), sheet.header, columns, options.shown);
  return cohort;
}

CohortSheet read_sheets(const fs::path& path, const CohortSheetOptions& options,
                        std::string_view content) {
  std::vector<std::string> joined;
  joined.reserve(options.joined.size());
  for (const JoinedSheet& sheet : options.joined) {
    joined.push_back(system::read_file(sheet.path, formats::kMaxSheetBytes));
  }
  return parse_cohort_sheet(content, path, options, joined);
}

/// Its sender has named each of its columns.
CohortSheet read_bundle(const fs::path& sheet, CohortSheetOptions options) {
  const std::string content = system::read_file(sheet, formats::kMaxSheetBytes);
  std::vector<std::string> shown = options.shown.inherited.value_or(std::vector<std::string>());
  std::ranges::move(formats::parse_sheet(content, sheet.string(), {}).header,
                    std::back_inserter(shown));
  options.shown.inherited = std::move(shown);
  return read_sheets(sheet, options, content);
}

CohortSheet sheet_for_folder(const fs::path& folder) {
  CohortSheet sheet{.columns = {"file"}};
  for (const fs::path& input : find_recordings(folder)) {
    const fs::path relative = input.lexically_relative(folder);
    // The whole path, since each infant's folder may hold a video of the same name.
    std::string id = (relative.parent_path() / recording_stem(input)).string();
    std::ranges::replace(id, '/', '-');
    const formats::DateMask mask;
    sheet.rows.push_back(
        {.file = relative.string(),
         .input = input,
         .typed_id = mask(id, formats::DateContext::kFileName),
         .recording = {.values = {mask(relative.string(), formats::DateContext::kFileName)}}});
  }
  if (sheet.rows.empty()) {
    throw input_error("{}: holds no video and no pose file.", folder.string());
  }
  return sheet;
}

}  // namespace

bool CohortRow::fails() const {
  return std::ranges::any_of(problems, [](const auto& p) { return p.effect != Effect::kWarning; });
}

CohortSheet parse_cohort_sheet(std::string_view content, const fs::path& path,
                               const CohortSheetOptions& options,
                               std::span<const std::string> joined) {
  std::vector<NamedSheet> sheets;
  sheets.push_back(parse_one(content, path, options, nullptr));
  for (std::size_t i = 0; i < joined.size(); ++i) {
    sheets.push_back(parse_one(joined[i], options.joined.at(i).path, options, &options.joined[i]));
  }
  const bool ages_as_text = std::ranges::any_of(sheets, &NamedSheet::ages_as_text);
  const StackedSheets all =
      stack_sheets(std::move(sheets), options.columns, options.ignored_columns);
  const SheetColumns columns(all.table.header, options.columns, path.string());
  columns.require_complete(options.columns, path.string());
  GatheredRecordings gathered = gather_recordings(all, columns);
  if (gathered.sheet.rows.empty()) {
    throw input_error("{}: has a header and no rows that name a file. List one recording on each.",
                      path.string());
  }
  std::vector<Problem> of_ids = ids_changed_as_numbers(all, columns);
  gathered.problems.insert(gathered.problems.begin(), of_ids.begin(), of_ids.end());
  return cohort_of(gathered, columns, path, options, ages_as_text);
}

CohortSheet read_cohort_sheet(const fs::path& path, const CohortSheetOptions& options) {
  if (fs::is_directory(path) && fs::exists(path / kBundleFileName)) {
    return read_bundle(path / kBundleSheetName, options);
  }
  if (fs::is_directory(path) && !options.joined.empty()) {
    throw input_error("{}: is a folder, and --join needs a sheet that says whose each file is.",
                      path.string());
  }
  if (fs::is_directory(path)) {
    return sheet_for_folder(path);
  }
  if (has_video_extension(path)) {
    throw input_error("{}: is a video. Give batch a sheet or a folder, or use kinfant analyze.",
                      path.string());
  }
  return read_sheets(path, options, system::read_file(path, formats::kMaxSheetBytes));
}

}  // namespace kinfant::cohort
