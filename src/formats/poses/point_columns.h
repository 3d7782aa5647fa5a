#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/csv_writer.h"
#include "formats/table.h"
#include "kinfant/pose_track.h"

namespace kinfant::formats {

/// Which columns of a table hold the x, the y, the z and the confidence of each named point.
class PointColumns {
 public:
  /// Notes that `column` holds `quantity`: x, y, z, or a word for confidence. Any other is ignored.
  /// A point's name may come again, as the next point, once its quantity is taken.
  void add(std::string_view point, std::string_view quantity, int column);

  /// From headers such as "nose_x" and "nose.x", or "x_nose" and "x0" if those give more pairs.
  [[nodiscard]] static PointColumns from_header(const std::vector<std::string>& header);

  /// Forgets the points with neither x nor y, such as the "box" of a column "box_score".
  void drop_unplaced();

  /// Sorts the points as in `names`. False if those are other points.
  [[nodiscard]] bool put_in_order(const std::vector<std::string>& names);

  /// Throws InputError unless every point has both x and y. To be called before `read`.
  void require_pairs(std::string_view where) const;

  [[nodiscard]] bool empty() const { return points_.empty(); }
  [[nodiscard]] std::vector<std::string> names() const;

  /// The pose in the table's current row. Throws InputError if the file breaks off within it.
  [[nodiscard]] std::vector<Keypoint> read(TableReader& table) const;

  /// The pose in a row of numbers that has all the columns.
  [[nodiscard]] std::vector<Keypoint> read(std::span<const double> row) const;

  /// The z of each point in such rows. Empty if no point has a column for it.
  [[nodiscard]] std::vector<double> read_depths(TableReader& table) const;
  [[nodiscard]] std::vector<double> read_depths(std::span<const double> row) const;

 private:
  [[nodiscard]] static PointColumns from_titles(const std::vector<std::string>& header,
                                                bool quantity_first);

  struct Columns {
    std::string name;
    std::string key;
    std::optional<int> x;
    std::optional<int> y;
    std::optional<int> z;
    std::optional<int> confidence;
  };
  std::vector<Columns> points_;
  bool has_depth_ = false;
};

/// Writes x, y and confidence of each point, or three empty cells for a missing one.
void add_pose_cells(CsvWriter& csv, std::span<const Keypoint> pose);

}  // namespace kinfant::formats
