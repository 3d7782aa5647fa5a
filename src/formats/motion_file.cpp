#include "formats/motion_file.h"

#include <fmt/format.h>

#include <span>

#include "core/error.h"
#include "core/limits.h"
#include "formats/csv_writer.h"
#include "formats/table.h"
#include "system/input_file.h"

namespace kinfant::formats {
namespace {

constexpr int kFirstFlowColumn = 4;

std::vector<std::string> motion_columns(bool with_flow) {
  std::vector<std::string> columns = {"frame", "quantity", "centroid_x", "centroid_y"};
  for (std::size_t end = 1; with_flow && end <= kLimbs.size(); ++end) {
    for (const char* name : {"x", "y", "vx", "vy"}) {
      columns.push_back(fmt::format("end{}_{}", end, name));
    }
  }
  return columns;
}

}  // namespace

std::string to_motion_csv(const MotionSignal& signal) {
  const bool with_flow = signal.has_limb_ends();
  CsvWriter csv;
  for (const std::string& column : motion_columns(with_flow)) {
    csv.add_text(column);
  }
  csv.end_row();
  int frame = 0;
  for (const MotionSample& sample : signal.samples) {
    csv.add_number(frame++);
    csv.add_number(sample.quantity);
    csv.add_number(sample.centroid.x);
    csv.add_number(sample.centroid.y);
    for (const auto& [position, velocity] :
         std::span(sample.limb_ends).first(with_flow ? kLimbs.size() : 0)) {
      for (const double value : {position.x, position.y, velocity.x, velocity.y}) {
        csv.add_number(value);
      }
    }
    csv.end_row();
  }
  return std::move(csv).finish();
}

bool is_motion_file(const std::filesystem::path& path) try {
  const std::string start = system::read_start(path);
  const std::vector<std::string> header = TableReader(start, path.string()).header();
  return header == motion_columns(header.size() > kFirstFlowColumn);
} catch (const InputError&) {
  return false;
}

MotionSignal read_motion_csv(const std::filesystem::path& path, int frame_count) {
  const std::string content = system::read_file(path, kMaxPoseFileBytes);
  TableReader table(content, path.string());
  MotionSignal signal;
  while (table.next_row()) {
    signal.samples.push_back({table.number(1), {table.number(2), table.number(3)}});
    for (int at = kFirstFlowColumn; PatchMotion& end : signal.samples.back().limb_ends) {
      if (at < std::ssize(table.header())) {
        end = {{table.number(at), table.number(at + 1)},
               {table.number(at + 2), table.number(at + 3)}};
      }
      at += 4;
    }
  }
  if (std::ssize(signal.samples) != frame_count) {
    throw input_error(
        "{}: does not belong to the poses beside it. Remove it, or analyse the video again.",
        path.string());
  }
  return signal;
}

}  // namespace kinfant::formats
