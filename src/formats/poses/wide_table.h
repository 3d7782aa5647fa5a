#pragma once

#include <functional>

#include "formats/poses/detections.h"
#include "formats/poses/row_frames.h"

namespace kinfant::formats {

/// Reads a table with a row for each pose and columns for each point. `table` is at its header.
/// `each_row`, unless empty, sees every row after it was read, with its pose as the file has it.
void read_wide_table(
    TableReader table, RowFrames::Times times, Detections& detections,
    const std::function<void(TableReader&, std::span<const Keypoint>)>& each_row = {});

}  // namespace kinfant::formats
