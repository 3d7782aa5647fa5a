#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "kinfant/track_video.h"

namespace kinfant::sharing {

struct ExportRequest {
  std::filesystem::path study;
  std::filesystem::path output;      // A folder: new, empty, or an earlier bundle of this study.
  std::vector<std::string> columns;  // Of the sheet or the ratings, or "site".
  bool keep_tracker_names = false;   // Also those that a user may have typed.
  bool skeleton_videos = false;
  bool covered_videos = false;
  NetworkOptions network;  // Looks for other people in a video that is covered.
  int threads = 1;
};

/// A column that was asked for, as the bundle has it.
struct SharedColumn {
  std::string name;
  std::vector<std::string> values;  // For each recording.
};

struct CoveredRecording {
  std::string recording;   // Its id in the study.
  double shown_share = 0;  // Of its frames; the others show only the skeleton.
};

struct ExportSummary {
  int recordings = 0;
  int infants = 0;
  int failed = 0;  // Rows that have no result, and were left out.
  std::vector<SharedColumn> columns;
  std::set<std::string> renamed_trackers;
  std::vector<CoveredRecording> covered;
  /// If covered videos were asked for: the study's ids of the videos that cannot be found.
  std::vector<std::string> missing_videos;
  std::filesystem::path key;
};

/// Writes a bundle of the study's poses and measures under new ids, which `batch` can read.
///
/// Nothing is copied: every file is written anew from numbers, from Kinfant's own words and from
/// the columns in the request. Throws InputError or Interrupted, and an earlier bundle then stays
/// as it was.
ExportSummary export_study(const ExportRequest& request, const Progress& progress);

}  // namespace kinfant::sharing
