#include "formats/poses/wide_table.h"

#include "formats/poses/point_columns.h"

namespace kinfant::formats {

void read_wide_table(TableReader table, RowFrames::Times times, Detections& detections,
                     const std::function<void(TableReader&, std::span<const Keypoint>)>& each_row) {
  const PointColumns columns = PointColumns::from_header(table.header());
  columns.require_pairs(table.where());
  detections.set_point_names(columns.names());
  const std::optional<int> person_column = find_person_column(table);
  RowFrames frames(table, times, detections);
  while (table.next_row()) {
    const std::optional<int> shared = person_column ? frames.add_or_find(table) : std::nullopt;
    const int frame = shared ? *shared : frames.add(table);
    const std::vector<Keypoint> pose = columns.read(table);
    detections.add_pose(frame, shared ? table.text(*person_column) : std::string(kOnlyPerson), pose,
                        columns.read_depths(table));
    if (each_row) {
      each_row(table, pose);
    }
  }
}

}  // namespace kinfant::formats
