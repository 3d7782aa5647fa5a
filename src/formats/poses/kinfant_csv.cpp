// Kinfant's own pose file: frame, time_s, then x, y and confidence for each joint, then source.

#include "formats/poses/kinfant_csv.h"

#include "formats/csv_writer.h"
#include "formats/poses/point_columns.h"
#include "formats/write_poses.h"

namespace kinfant {

Detections read_kinfant_csv(TableReader table, const std::string& name) {
  Detections detections(name);
  PointColumns columns = PointColumns::from_header(table.header());
  columns.finish(table.where());
  detections.set_point_names(columns.names());
  const std::optional<int> frame_column = table.find_column("frame");
  const std::optional<int> time_column = table.find_column("time_s");
  const std::optional<int> source_column = table.find_column("source");
  for (int row = 0; table.next_row(); ++row) {
    const int frame = detections.add_frame(frame_column ? frame_number(table, *frame_column) : row);
    detections.add_pose(frame, "", columns.read(table));
    if (time_column) {
      detections.add_time(frame, table.number(*time_column), table.where());
    }
    if (source_column && detections.source.empty()) {
      detections.source = table.text(*source_column);
    }
  }
  return detections;
}

std::string to_kinfant_csv(const PoseTrack& track) {
  const bool has_source = !track.source().empty();
  CsvWriter csv;
  csv.add_text("frame");
  csv.add_text("time_s");
  for (const std::string& name : track.skeleton().names()) {
    for (const char* suffix : {"_x", "_y", "_confidence"}) {
      csv.add_text(name + suffix);
    }
  }
  if (has_source) {
    csv.add_text("source");
  }
  csv.end_row();
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    csv.add_number(frame);
    csv.add_number(track.time_s(frame) - track.time_s(0));
    for (const Keypoint& point : track.pose(frame)) {
      for (const double value : {point.x, point.y, point.confidence}) {
        csv.add_number(point.present() ? value : kMissing);
      }
    }
    if (has_source) {
      csv.add_text(track.source());
    }
    csv.end_row();
  }
  return std::move(csv).finish();
}

}  // namespace kinfant
