#pragma once

#include <initializer_list>
#include <optional>

#include "formats/poses/detections.h"
#include "formats/table.h"

// Which frame a row of a table of poses is.

namespace kinfant {

/// The column with the first of `names` that the table has.
[[nodiscard]] std::optional<int> first_column(const TableReader& table,
                                              std::initializer_list<const char*> names);

/// The column that numbers the frames, under any of its usual names.
[[nodiscard]] std::optional<int> find_frame_column(const TableReader& table);

/// The frame number in the table's current row. Throws InputError if the cell is empty.
[[nodiscard]] double frame_number(TableReader& table, int column);

/// Adds the current row as the next frame, and returns its number. It is for a table with neither
/// frame numbers nor times, in which a row of empty cells is all that shows a frame with nobody.
int add_counted_frame(Detections& detections, const TableReader& table);

}  // namespace kinfant
