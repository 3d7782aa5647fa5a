// Kinfant's own pose file: frame, time_s, then x, y and confidence for each joint, then source.

#include "core/tracker_identity.h"
#include "formats/csv_writer.h"
#include "formats/mirrored_poses.h"
#include "formats/poses/point_columns.h"
#include "formats/poses/pose_format.h"
#include "formats/poses/row_frames.h"
#include "formats/text.h"
#include "formats/write_poses.h"

namespace kinfant {
namespace {

constexpr std::string_view kRevisionColumn = "tracker_revision";

bool recognises(const PoseInput& input) {
  return !PointColumns::from_header(input.table->header()).empty();
}

Detections read(const PoseInput& input) {
  TableReader table = *input.table;
  Detections detections(input.path.string());
  detections.fraction_margin = 0.1;  // The format promises one scale for x and y, of any size.
  const PointColumns columns = PointColumns::from_header(table.header());
  columns.require_pairs(table.where());
  detections.set_point_names(columns.names());
  const std::optional<int> frame_column = find_frame_column(table);
  const std::optional<int> time_column = table.find_column("time_s");
  const std::optional<int> source_column = table.find_column("source");
  const std::optional<int> revision_column = table.find_column(kRevisionColumn);
  for (int row = 0; table.next_row(); ++row) {
    const double number = frame_column ? frame_number(table, *frame_column) : row;
    const int frame = frame_column || time_column ? detections.add_frame(number)
                                                  : add_counted_frame(detections, table);
    detections.add_pose(frame, kOnlyPerson, columns.read(table));
    if (time_column) {
      detections.add_time(frame, table.number(*time_column), table.where());
    }
    if (const double revision = revision_column ? table.number(*revision_column) : kMissing;
        !std::isnan(revision)) {
      detections.add_tracker_revision(revision, table.where());
    }
    const std::string source = source_column ? table.text(*source_column) : "";
    if (lower_case(source) == kSimulatedSource) {
      detections.source = kSimulatedSource;  // Even one such row makes the whole not real.
    } else if (detections.source.empty()) {
      detections.source = source;
    }
  }
  return detections;
}

}  // namespace

const PoseFormat kKinfantCsv = {"Kinfant pose file", "", PoseInput::Kind::kTable, recognises, read};

bool is_our_kinfant_csv(std::string_view start) {
  const std::string_view header = start.substr(0, start.find('\n'));
  return header.starts_with("frame,time_s,") && header.find("_confidence") != std::string::npos;
}

std::string to_kinfant_csv(const PoseTrack& track, bool mirrored, int tracker_revision) {
  const bool has_revision = tracker_revision > kFirstTrackerRevision;
  const bool has_source = !track.source().empty();
  CsvWriter csv;
  csv.add_text("frame");
  csv.add_text("time_s");
  for (const std::string& name : track.skeleton().names()) {
    for (const char* suffix : {"_x", "_y", "_confidence"}) {
      csv.add_text(name + suffix);
    }
  }
  if (mirrored) {
    csv.add_text(kMirrored);
  }
  if (has_revision) {
    csv.add_text(kRevisionColumn);
  }
  if (has_source) {
    csv.add_text("source");
  }
  csv.end_row();
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    csv.add_number(frame);
    csv.add_number(track.time_s(frame) - track.time_s(0));
    add_pose_cells(csv, track.pose(frame));
    if (mirrored) {
      csv.add_number(1);
    }
    if (has_revision) {
      csv.add_number(tracker_revision);
    }
    if (has_source) {
      csv.add_text(track.source());
    }
    csv.end_row();
  }
  return std::move(csv).finish();
}

}  // namespace kinfant
