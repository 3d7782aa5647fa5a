#include "formats/poses/row_frames.h"

#include <cmath>

#include "core/error.h"

namespace kinfant {

std::optional<int> first_column(const TableReader& table,
                                std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (const std::optional<int> column = table.find_column(name)) {
      return column;
    }
  }
  return std::nullopt;
}

std::optional<int> find_frame_column(const TableReader& table) {
  return first_column(
      table, {"frame", "frame_number", "frame_num", "frame_index", "frame_idx", "frame_id"});
}

double frame_number(TableReader& table, int column) {
  const double number = table.number(column);
  if (std::isnan(number)) {
    throw InputError("{}: the row has no frame number. Give it one, or delete the row.",
                     table.where());
  }
  return number;
}

int add_counted_frame(Detections& detections, const TableReader& table) {
  const int frame = detections.frame_count() + table.empty_rows_above();
  detections.add_frame(0);
  return detections.add_frame(frame);
}

}  // namespace kinfant
