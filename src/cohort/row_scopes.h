#pragma once

#include <compare>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cohort/redcap_columns.h"
#include "cohort/stacked_sheets.h"

namespace kinfant::cohort {

/// Some recordings: all those of an infant, or those with one event, file, id or date.
struct RowScope {
  enum class Kind { kInfant, kEvent, kInstance, kFile, kRecording, kDate };

  Kind kind = Kind::kInfant;
  std::string infant;  // Empty for a file or an id of any infant.
  std::string name;

  auto operator<=>(const RowScope& other) const = default;
};

/// Which rows of some sheets are recordings, and which recordings each cell speaks of. Rows are
/// indices into `sheets.table`. Both arguments must outlive it.
class RowScopes {
 public:
  RowScopes(const StackedSheets& sheets, const SheetColumns& columns);

  /// Whether the row stands for a recording. It may still lack its file, and fail for that.
  [[nodiscard]] bool is_recording(std::size_t row) const { return is_recording_[row]; }

  /// Those that hold a recording.
  [[nodiscard]] std::vector<RowScope> around(std::size_t recording) const;

  /// What a row that is no recording is about.
  [[nodiscard]] RowScope of_row(std::size_t row) const;

  /// Nothing if the cell says nothing of other rows.
  [[nodiscard]] std::optional<RowScope> of_cell(std::size_t row, int column) const;

  /// Whether a joined row gives an age or a recording's date, and not which recording has it.
  [[nodiscard]] bool is_unplaced(std::size_t row) const;

  /// Whether one of REDCap's rows has the form and the date or age of a recording, and no file.
  [[nodiscard]] bool lacks_its_file(std::size_t row) const;

 private:
  enum class Reach {
    kOwnRow,
    kVisit,   // The recordings of the row's event.
    kOther,   // All the infant's recordings, unless the row is of one of them.
    kInfant,  // All the infant's recordings.
  };

  [[nodiscard]] std::string_view cell(std::size_t row, std::string_view role) const;
  [[nodiscard]] bool dates_a_visit(std::size_t row) const;
  [[nodiscard]] int recordings_of_infant(std::size_t row) const;
  [[nodiscard]] RowScope instance_of(std::size_t row) const;
  [[nodiscard]] Reach reach_of(int column) const;

  const StackedSheets& sheets_;
  const SheetColumns& columns_;
  RedcapColumns redcap_;
  bool has_events_ = false;  // Whether the cohort sheet is one of REDCap's.
  bool has_dates_ = false;   // Whether its recordings have dates of their own.
  std::vector<std::string> infants_;
  std::vector<RedcapForm> forms_;
  std::vector<bool> is_recording_;
  std::map<std::string, int> file_counts_;  // By infant.
  std::set<RedcapForm> filmed_forms_;
  std::set<std::string> filmed_events_;
  std::vector<Reach> reaches_;  // For each column.
};

}  // namespace kinfant::cohort
