#pragma once

#include <optional>
#include <string>
#include <vector>

namespace kinfant::review {

/// A form's fields as typed: an age, or the other three, or all four if they agree.
struct AgeFields {
  std::string age;         // After term, as 12+3.
  std::string birth_date;  // In any form that leaves no doubt, such as 2026-01-01.
  std::string gestation;   // As 28+3.
  std::string recording_date;
};

struct AgeRemark {
  std::string field;  // A member's name, such as "gestation".
  std::string message;
  bool is_error = false;  // Else a warning, such as of an age outside the assessment periods.
};

struct EnteredAge {
  std::optional<int> days;  // Post-term. Empty after an error, or if all fields are empty.
  std::vector<AgeRemark> remarks;
};

/// By the rules for a sheet's row, except that dates which give no age are an error. It does not
/// throw, and no message repeats a date.
[[nodiscard]] EnteredAge entered_age(const AgeFields& fields);

}  // namespace kinfant::review
