#pragma once

#include <compare>
#include <optional>
#include <string>
#include <vector>

#include "formats/sheets/sheet.h"

// REDCap exports a record as a row for each event, and one more for each instance of a repeating
// instrument. Each row fills only its own forms' columns.

namespace kinfant::cohort {

/// What a row is of. All is empty in a sheet of another kind.
struct RedcapForm {
  std::string event;
  std::string instrument;
  bool repeats = false;

  auto operator<=>(const RedcapForm& other) const = default;
};

/// The columns that REDCap adds, under their raw names or their labels.
class RedcapColumns {
 public:
  explicit RedcapColumns(const std::vector<std::string>& header);

  [[nodiscard]] RedcapForm form_of(const formats::SheetRow& row) const;
  [[nodiscard]] std::string instance_of(const formats::SheetRow& row) const;

  /// Whether a column is about its row and not about the infant, as a form's status is.
  [[nodiscard]] bool is_bookkeeping(int column, const std::string& header) const;

 private:
  std::optional<int> event_;
  std::optional<int> instrument_;
  std::optional<int> instance_;
};

}  // namespace kinfant::cohort
