#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <map>

#include "formats/sheets/sheet.h"
#include "formats/sheets/zip_archive.h"
#include "support/process.h"

namespace kinfant {

/// A folder with three simulated pose files, a.csv, b.csv and c.csv, for a sheet and a study.
class StudyTest : public testing::Test {
 protected:
  using Row = std::map<std::string, std::string>;
  using Arguments = std::vector<std::string>;

  void SetUp() override {
    const TempFolder made;
    ASSERT_EQ(
        run_kinfant({"simulate", "-o", made.path(), "--infants", "3", "--seconds", "20"}).exit_code,
        0);
    const Sheet cohort = parse_sheet(read_text(made / "cohort.csv"), "cohort", {});
    for (char name = 'a'; const SheetRow& row : cohort.rows) {
      folder.write(fmt::format("{}.csv", name++), read_text(made / row.cells.at(0)));
    }
  }

  [[nodiscard]] Arguments batch_command(const Arguments& options = {}) const {
    Arguments command = {kinfant_program(), "batch", folder / "sheet.csv", "-o", study,
                         "--offline"};
    command.insert(command.end(), options.begin(), options.end());
    return command;
  }

  Outcome batch(std::string_view sheet, const Arguments& options = {}) const {
    folder.write("sheet.csv", sheet);
    return run(batch_command(options));
  }

  void batch_ok(std::string_view sheet, const Arguments& options = {}) const {
    const Outcome outcome = batch(sheet, options);
    ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  }

  [[nodiscard]] std::vector<Row> table(const std::string& name = "recordings.csv") const {
    const Sheet sheet = parse_sheet(read_text(study / name), name, {});
    std::vector<Row> rows(sheet.rows.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
      for (std::size_t i = 0; i < sheet.header.size(); ++i) {
        rows[row][sheet.header[i]] = sheet.rows[row].cells[i];
      }
    }
    return rows;
  }

  [[nodiscard]] std::vector<std::string> column(const std::string& name) const {
    std::vector<std::string> values;
    for (const Row& row : table()) {
      values.push_back(row.at(name));
    }
    return values;
  }

  [[nodiscard]] auto written_at(const std::string& recording_file) const {
    return std::filesystem::last_write_time(study / "recordings" / recording_file);
  }

  /// The study's files whose name or content holds `text`.
  [[nodiscard]] std::vector<std::string> files_holding(const std::string& text) const {
    std::vector<std::string> found;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(study)) {
      const std::string name = entry.path().lexically_relative(study);
      std::string content = entry.is_regular_file() ? read_text(entry.path()) : "";
      if (name.ends_with(".xlsx")) {
        content = ZipReader(content, name, kMaxSheetBytes).read("xl/worksheets/sheet1.xml").value();
      }
      if ((name + content).find(text) != std::string::npos) {
        found.push_back(name);
      }
    }
    return found;
  }

  TempFolder folder;
  std::filesystem::path study = folder / "study";
};

}  // namespace kinfant
