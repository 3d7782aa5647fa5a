#include "formats/poses/row_frames.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/error.h"
#include "formats/text.h"

namespace kinfant::formats {

std::optional<int> first_column(const TableReader& table,
                                std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (const std::optional<int> column = table.find_column(name)) {
      return column;
    }
  }
  return std::nullopt;
}

std::optional<int> find_person_column(const TableReader& table) {
  return first_column(table, {"track", "track_id", "person", "person_id", "person_index",
                              "individual", "individuals", "pose_id", "pose_index"});
}

double frame_number(TableReader& table, int column) {
  const double number = table.number(column);
  if (std::isnan(number)) {
    throw input_error("{}: the row has no frame number. Give it one, or delete the row.",
                      table.where());
  }
  return number;
}

RowFrames::RowFrames(TableReader table, Times times, Detections& detections)
    : detections_(detections),
      frame_column_(first_column(table, {"frame", "frame_number", "frame_num", "frame_index",
                                         "frame_idx", "frame_id", "frame_no", "frame_count"})),
      video_column_(first_column(table, {"video_path", "video_idx"})) {
  if (times == Times::kScripts) {
    find_script_times(table);
  } else if (times == Times::kLikeOurs && table.find_column("time_s")) {
    find_script_times(table);
    clock_.reset();
  } else if (times == Times::kOurs) {
    time_column_ = table.find_column("time_s");
    detections_.has_computer_times =
        time_column_ && table.next_row() && is_calendar_time(table.number(*time_column_));
  }
  if (detections_.has_computer_times) {
    time_column_.reset();
  }
}

void RowFrames::find_script_times(TableReader& table) {
  for (const std::string_view word : kWordsForTime) {
    time_column_ = time_column_ ? time_column_ : table.find_column(word);
  }
  if (!time_column_) {
    return;
  }
  constexpr std::size_t kEnoughFrames = 1000;
  std::vector<double> ticks;
  for (double before = kMissing; ticks.size() < kEnoughFrames && table.next_row();) {
    if (ticks.empty() && table.text(*time_column_).find(':') != std::string::npos) {
      detections_.has_computer_times = true;  // A time of day.
      return;
    }
    const double now = table.number(*time_column_);
    const double frame = frame_column_ ? table.number(*frame_column_) : kMissing;
    if (frame != before && (ticks.empty() ? !std::isnan(now) : now > ticks.back())) {
      ticks.push_back(now);
    }
    before = frame;
  }
  clock_ = video_clock(column_key(table.header()[*time_column_]), ticks);
  detections_.has_computer_times = !clock_;
}

void RowFrames::require_same_video(const TableReader& table) {
  const std::string video = video_column_ ? table.text(*video_column_) : "";
  if (video_.empty()) {
    video_ = video;
  } else if (!video.empty() && video != video_) {
    throw input_error("{}: the row is of another video than those above. Export each by itself.",
                      table.where());
  }
}

// A spreadsheet's row of totals comes last, has a label of its own in the first cell, in any
// language, and adds up the frame numbers like every other column.
double RowFrames::next_number(TableReader& table, int column) {
  const double number = frame_number(table, column);
  const std::string above = std::exchange(first_cell_, table.text(0));
  if (number == frame_sum_ && number > std::max(frame_ + 1, 1) && first_cell_ != above &&
      !has_digit(first_cell_) && !TableReader(table).next_row()) {
    throw input_error("{}: the row holds the totals of those above, and is no pose. Delete it.",
                      table.where());
  }
  frame_sum_ += number;
  return number;
}

int RowFrames::add(TableReader& table) {
  require_same_video(table);
  if (frame_column_) {
    return add_numbered(table, next_number(table, *frame_column_));
  }
  const double now = time_column_ ? table.number(*time_column_) : kMissing;
  double number = frame_ + 1;
  if (!time_column_) {
    // A row of empty cells is then all that shows a frame with nobody.
    detections_.add_frame(0);
    number += table.empty_rows_above();
  } else if (clock_ && now > ticks_) {
    // Scripts often write no row for a frame with nobody in it, which only the time shows.
    number = frame_ + std::max(1.0, std::round((now - ticks_) / clock_->step));
  }
  return add_numbered(table, number);
}

int RowFrames::add_numbered(TableReader& table, double number) {
  frame_ = detections_.add_frame(number);
  if (time_column_) {
    ticks_ = table.number(*time_column_);
    detections_.add_time(frame_, ticks_ / (clock_ ? clock_->ticks_per_s : 1), table.where());
  }
  return frame_;
}

std::optional<int> RowFrames::add_or_find(TableReader& table) {
  require_same_video(table);
  const std::vector<Detections::FrameTime>& known = detections_.times();
  if (frame_column_) {
    const double number = next_number(table, *frame_column_);
    const auto found = std::ranges::lower_bound(known, number, {}, &Detections::FrameTime::frame);
    return found != known.end() && found->frame == number ? found->frame
                                                          : add_numbered(table, number);
  }
  if (time_column_) {
    const double time_s = table.number(*time_column_) / (clock_ ? clock_->ticks_per_s : 1);
    const auto found = std::ranges::lower_bound(known, time_s, {}, &Detections::FrameTime::time_s);
    return found != known.end() && found->time_s == time_s ? found->frame : add(table);
  }
  return std::nullopt;
}

}  // namespace kinfant::formats
