#pragma once

#include <string>
#include <vector>

#include "study/date_columns.h"

namespace kinfant {

/// A column that goes into the study as it is, but for any dates in its text.
struct KeptColumn {
  int index = 0;
  std::string name;
  Suspicion suspicion = Suspicion::kText;
  bool decimal_commas = false;
};

/// All but the columns of dates, those that a recording has fields for, and those with neither a
/// header nor a value. Each gets a name of its own.
[[nodiscard]] std::vector<KeptColumn> kept_columns(const Sheet& sheet, const SheetColumns& columns,
                                                   const SheetDates& dates);

/// The cell as the study stores it, by the row's own `mask`. Empty in a row that overflows.
[[nodiscard]] std::string kept_value(const SheetRow& row, const KeptColumn& column,
                                     const DateMask& mask);

}  // namespace kinfant
