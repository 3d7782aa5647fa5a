#pragma once

#include <initializer_list>
#include <optional>
#include <string>

#include "formats/poses/clock.h"
#include "formats/poses/detections.h"
#include "formats/table.h"

// Which frame, person and video a row of a table of poses is.

namespace kinfant::formats {

/// The column with the first of `names` that the table has.
[[nodiscard]] std::optional<int> first_column(const TableReader& table,
                                              std::initializer_list<const char*> names);

/// The column that tells people apart, under any of its usual names.
[[nodiscard]] std::optional<int> find_person_column(const TableReader& table);

/// The frame number in the table's current row. Throws InputError if the cell is empty.
[[nodiscard]] double frame_number(TableReader& table, int column);

/// Gives the rows of a table their frames: by their numbers, else by their times, else by counting.
/// It adds the frames and their times to `detections`, and throws InputError.
class RowFrames {
 public:
  enum class Times {
    kNone,
    kOurs,      // The column time_s, at steps of any length.
    kLikeOurs,  // The same in a file of unknown origin, so perhaps not the video's.
    kScripts,   // Under any usual name, in seconds or milliseconds, and perhaps not the video's.
  };

  /// `table` is at its header.
  RowFrames(TableReader table, Times times, Detections& detections);

  /// For a row that is all of a frame, or that has no number and no time to say otherwise.
  int add(TableReader& table);

  /// For a row that may be of an earlier row's frame. Nothing if neither a number nor a time tells.
  std::optional<int> add_or_find(TableReader& table);

 private:
  int add_numbered(TableReader& table, double number);
  void find_script_times(TableReader& table);
  void require_same_video(const TableReader& table);
  double next_number(TableReader& table, int column);

  Detections& detections_;
  std::optional<int> frame_column_;
  std::optional<int> time_column_;
  std::optional<VideoClock> clock_;  // Only of a script's times.
  std::optional<int> video_column_;
  std::string video_;
  int frame_ = -1;
  double frame_sum_ = 0;    // Of the rows so far.
  std::string first_cell_;  // Of the row above.
  double ticks_ = kMissing;
};

}  // namespace kinfant::formats
