#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/pose_track.h"
#include "formats/csv_writer.h"
#include "formats/table.h"

namespace kinfant {

/// Which columns of a table hold the x, the y and the confidence of each named point.
class PointColumns {
 public:
  /// Notes that `column` holds `quantity`: x, y, or a word for confidence. Any other is ignored.
  /// A point's name may come again, as the next point, once its quantity is taken.
  void add(std::string_view point, std::string_view quantity, int column);

  /// From headers such as "nose_x" and "nose.x" or, with `quantity_first`, "x_nose".
  [[nodiscard]] static PointColumns from_header(const std::vector<std::string>& header,
                                                bool quantity_first = false);

  /// Throws InputError unless every point has both x and y. To be called before `read`.
  void require_pairs(std::string_view where) const;

  [[nodiscard]] bool empty() const { return points_.empty(); }
  [[nodiscard]] std::vector<std::string> names() const;

  /// The pose in the table's current row. Throws InputError if the file breaks off within it.
  [[nodiscard]] std::vector<Keypoint> read(TableReader& table) const;

  /// The pose in a row of numbers that has all the columns.
  [[nodiscard]] std::vector<Keypoint> read(std::span<const double> row) const;

 private:
  struct Columns {
    std::string name;
    std::string key;
    std::optional<int> x;
    std::optional<int> y;
    std::optional<int> confidence;
  };
  std::vector<Columns> points_;
};

/// Writes x, y and confidence of each point, or three empty cells for a missing one.
void add_pose_cells(CsvWriter& csv, std::span<const Keypoint> pose);

}  // namespace kinfant
