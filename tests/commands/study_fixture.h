#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "commands/command_checks.h"
#include "formats/sheets/zip_archive.h"

namespace kinfant {

/// A folder with three simulated pose files, a.csv, b.csv and c.csv, for a sheet and a study.
class StudyTest : public testing::Test {
 protected:
  static constexpr std::string_view kTwoInfants = "file,infant\na.csv,1\nb.csv,2\n";

  void SetUp() override {
    const TempFolder made;
    ASSERT_TRUE(succeeded(
        run_kinfant({"simulate", "-o", made.path(), "--infants", "3", "--seconds", "20"})));
    for (char name = 'a'; const std::string& file : read_column(made / "cohort.csv", "file")) {
      folder.write(fmt::format("{}.csv", name++), read_text(made / file));
    }
  }

  /// Puts a small video of a simulated infant in `folder`.
  void simulate_video(const std::string& name, const Arguments& options) const {
    const std::filesystem::path made = folder / "made";
    ASSERT_TRUE(succeeded(run_kinfant(
        Arguments{"simulate", "-o", made, "--infants", "1", "--video", "--size", "320x240"} +
        options)));
    std::filesystem::rename(made / read_column(made / "cohort.csv", "file").at(0), folder / name);
  }

  [[nodiscard]] Arguments batch_command(const Arguments& options = {}) const {
    return Arguments{kinfant_program(), "batch", folder / "sheet.csv", "-o", study, "--offline"} +
           options;
  }

  Outcome batch(std::string_view sheet, const Arguments& options = {}) const {
    folder.write("sheet.csv", sheet);
    return run(batch_command(options));
  }

  void batch_ok(std::string_view sheet, const Arguments& options = {}) const {
    ASSERT_TRUE(succeeded(batch(sheet, options)));
  }

  [[nodiscard]] std::vector<Row> table(const std::string& name = "recordings.csv") const {
    return read_rows(study / name);
  }

  [[nodiscard]] std::vector<std::string> column(const std::string& name) const {
    return read_column(study / "recordings.csv", name);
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
        content = formats::ZipReader(content, name, formats::kMaxSheetBytes)
                      .read("xl/worksheets/sheet1.xml")
                      .value();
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
