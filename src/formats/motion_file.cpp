#include "formats/motion_file.h"

#include <algorithm>
#include <array>

#include "core/error.h"
#include "core/limits.h"
#include "formats/csv_writer.h"
#include "formats/table.h"
#include "system/input_file.h"

namespace kinfant::formats {
namespace {

constexpr std::array<std::string_view, 4> kColumns = {"frame", "quantity", "centroid_x",
                                                      "centroid_y"};

}  // namespace

std::string to_motion_csv(const MotionSignal& signal) {
  CsvWriter csv;
  for (const std::string_view column : kColumns) {
    csv.add_text(column);
  }
  csv.end_row();
  int frame = 0;
  for (const MotionSample& sample : signal.samples) {
    csv.add_number(frame++);
    csv.add_number(sample.quantity);
    csv.add_number(sample.centroid.x);
    csv.add_number(sample.centroid.y);
    csv.end_row();
  }
  return std::move(csv).finish();
}

bool is_motion_file(const std::filesystem::path& path) try {
  const std::string start = system::read_start(path);
  return std::ranges::equal(TableReader(start, path.string()).header(), kColumns);
} catch (const InputError&) {
  return false;
}

MotionSignal read_motion_csv(const std::filesystem::path& path, int frame_count) {
  const std::string content = system::read_file(path, kMaxPoseFileBytes);
  TableReader table(content, path.string());
  MotionSignal signal;
  while (table.next_row()) {
    signal.samples.push_back({table.number(1), {table.number(2), table.number(3)}});
  }
  if (std::ssize(signal.samples) != frame_count) {
    throw input_error(
        "{}: does not belong to the poses beside it. Remove it, or analyse the video again.",
        path.string());
  }
  return signal;
}

}  // namespace kinfant::formats
