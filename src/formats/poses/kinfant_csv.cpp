// Kinfant's own pose file: frame, time_s, then x, y and confidence for each joint, then what is
// known of the poses' origin. Other scripts' tables with a row for each pose are read as such a
// file.

#include <algorithm>
#include <boost/regex.hpp>

#include "core/tracker_identity.h"
#include "formats/csv_writer.h"
#include "formats/mirrored_poses.h"
#include "formats/pose_writers.h"
#include "formats/poses/carried_findings.h"
#include "formats/poses/point_columns.h"
#include "formats/poses/pose_format.h"
#include "formats/poses/row_checksum.h"
#include "formats/poses/wide_table.h"
#include "formats/text.h"

namespace kinfant::formats {
namespace {

constexpr std::string_view kRevisionColumn = "tracker_revision";
constexpr std::string_view kTrackerColumn = "kinfant_tracker";
constexpr std::string_view kChecksumColumn = "kinfant_checksum";
constexpr std::string_view kFindingsColumn = "kinfant_findings";

/// Reads the columns that tell of the poses' origin.
class OriginColumns {
 public:
  OriginColumns(const TableReader& table, Detections& detections)
      : detections_(detections),
        time_(table.find_column("time_s")),
        source_(table.find_column("source")),
        tracker_(table.find_column(kTrackerColumn)),
        revision_(table.find_column(kRevisionColumn)),
        mirrored_(table.find_column(kMirrored)),
        checksum_(table.find_column(kChecksumColumn)),
        findings_(table.find_column(kFindingsColumn)) {}

  void read(TableReader& table, std::span<const Keypoint> pose) {
    static const boost::regex one("1([.,]0+)?");
    if (rows_++ == 0) {
      detections_.mirrored = mirrored_ && regex_match(table.text(*mirrored_), one);
      detections_.tracker = tracker_ ? table.text(*tracker_) : "";
      expected_.emplace(detections_.point_names());
    }
    if (const double revision = revision_ ? table.number(*revision_) : kMissing;
        !std::isnan(revision)) {
      detections_.add_tracker_revision(revision, table.where());
    }
    const std::string source = source_ ? table.text(*source_) : "";
    if (lower_case(source) == kSimulatedSource) {
      detections_.source = kSimulatedSource;  // Even one such row makes the whole not real.
    } else if (detections_.source.empty()) {
      detections_.source = source;
    }
    if (findings_ && detections_.findings_cell.empty()) {
      detections_.findings_cell = table.text(*findings_);
    }
    if (checksum_ && !expected_->agrees(table.number(*checksum_),
                                        time_ ? table.number(*time_) : kMissing, pose)) {
      ++detections_.edited_frame_count;
    }
  }

  /// Rows that were deleted count as edited: those between others, and those with the findings.
  void finish() {
    if (checksum_) {
      detections_.edited_frame_count += std::max(0, detections_.frame_count() - rows_);
      detections_.edited_frame_count += findings_ && detections_.findings_cell.empty() ? 2 : 0;
    }
  }

 private:
  Detections& detections_;
  std::optional<int> time_;
  std::optional<int> source_;
  std::optional<int> tracker_;
  std::optional<int> revision_;
  std::optional<int> mirrored_;
  std::optional<int> checksum_;
  std::optional<int> findings_;
  std::optional<RowChecksum> expected_;
  int rows_ = 0;
};

bool is_kinfant_csv(const PoseInput& input) {
  return !PointColumns::from_header(input.table->header()).empty();
}

Detections read_kinfant_csv(const PoseInput& input) {
  Detections detections(input.path.string());
  const bool has_times = input.table->find_column("time_s").has_value();
  const bool is_ours = std::ranges::any_of(input.table->header(), [](const std::string& title) {
    return column_key(title).ends_with("_confidence");
  });
  if (has_times || is_ours) {
    detections.fraction_margin = 0.1;  // The format promises one scale for x and y, of any size.
  }
  OriginColumns origin(*input.table, detections);
  using enum RowFrames::Times;
  const bool has_origin =
      input.table->find_column("source") || input.table->find_column(kChecksumColumn);
  const RowFrames::Times ours = has_origin ? kOurs : kLikeOurs;
  read_wide_table(
      *input.table, has_times && !is_ours ? kScripts : ours, detections,
      [&origin](TableReader& table, std::span<const Keypoint> pose) { origin.read(table, pose); });
  origin.finish();
  return detections;
}

}  // namespace

const PoseFormat kKinfantCsv = {"Kinfant pose file", "", PoseInput::Kind::kTable, is_kinfant_csv,
                                read_kinfant_csv};

bool is_our_kinfant_csv(std::string_view start) {
  const std::string_view header = start.substr(0, start.find('\n'));
  return header.starts_with("frame,time_s,") && header.find("_confidence") != std::string::npos &&
         header.find("_z,") == std::string::npos;
}

std::string to_kinfant_csv(const PoseTrack& track, const PoseOrigin& origin) {
  const bool has_revision = origin.tracker_revision > kFirstTrackerRevision;
  const bool has_tracker =
      has_revision && track.source() == kSimulatedSource && !origin.tracker.empty();
  const bool has_source = !track.source().empty();
  std::vector<Finding> carried = origin.findings;
  std::erase_if(carried, [](const Finding& finding) { return finding.code == kMirrored; });
  const std::string findings = findings_to_cell(carried, track);
  const RowChecksum checksum(track.skeleton().names());
  CsvWriter csv;
  csv.add_text("frame");
  csv.add_text("time_s");
  for (const std::string& name : track.skeleton().names()) {
    for (const char* suffix : {"_x", "_y", "_confidence"}) {
      csv.add_text(name + suffix);
    }
  }
  for (const auto& [title, written] : {std::pair(kMirrored, origin.mirrored),
                                       {kFindingsColumn, !findings.empty()},
                                       {kTrackerColumn, has_tracker},
                                       {kChecksumColumn, has_revision},
                                       {kRevisionColumn, has_revision},
                                       {"source", has_source}}) {
    if (written) {
      csv.add_text(title);
    }
  }
  csv.end_row();
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    const double time_s = track.time_s(frame) - track.time_s(0);
    csv.add_number(frame);
    csv.add_number(time_s);
    add_pose_cells(csv, track.pose(frame));
    if (origin.mirrored) {
      csv.add_number(1);
    }
    if (!findings.empty()) {  // At both ends, so that either may be cut off.
      csv.add_text(frame == 0 || frame + 1 == track.frame_count() ? findings : "");
    }
    if (has_tracker) {
      csv.add_text(origin.tracker);
    }
    if (has_revision) {
      csv.add_number(checksum.of(time_s, track.pose(frame)));
      csv.add_number(origin.tracker_revision);
    }
    if (has_source) {
      csv.add_text(track.source());
    }
    csv.end_row();
  }
  return std::move(csv).finish();
}

}  // namespace kinfant::formats
