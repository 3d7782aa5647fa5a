// NTNU's infant tracker: Kinfant's layout without times or confidences, in fractions of the
// picture.

#include "formats/poses/pose_format.h"

namespace kinfant::formats {
namespace {

bool is_ntnu(const PoseInput& input) {
  const TableReader& table = *input.table;
  return table.find_column("head_top_x") && table.find_column("upper_neck_x") &&
         !table.find_column("time_s");
}

Detections read_ntnu(const PoseInput& input) { return kKinfantCsv.read(input); }

}  // namespace

const PoseFormat kNtnuCsv = {"NTNU CSV", "ntnu", PoseInput::Kind::kTable, is_ntnu, read_ntnu};

}  // namespace kinfant::formats
