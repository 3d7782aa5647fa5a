#include "formats/poses/point_columns.h"

#include <algorithm>
#include <array>

#include "core/error.h"
#include "formats/poses/joint_names.h"
#include "formats/text.h"

namespace kinfant::formats {
namespace {

constexpr auto kWordsForConfidence =
    std::to_array<std::string_view>({"confidence", "conf", "c", "likelihood", "prob", "score",
                                     "visibility", "visible", "vis", "v"});

}  // namespace

void PointColumns::add(std::string_view point, std::string_view quantity, int column) {
  const std::string word = column_key(quantity);
  std::optional<int> Columns::* slot = &Columns::confidence;
  if (word == "x" || word == "y") {
    slot = word == "x" ? &Columns::x : &Columns::y;
  } else if (word == "z") {
    slot = &Columns::z;
    has_depth_ = true;
  } else if (std::ranges::find(kWordsForConfidence, word) == kWordsForConfidence.end()) {
    return;
  }
  std::string key = point_key(point);
  auto found = std::ranges::find_if(
      points_, [&](const Columns& columns) { return !(columns.*slot) && columns.key == key; });
  if (found == points_.end()) {
    found = points_.insert(found, {.name = std::string(trim(point)), .key = std::move(key)});
  }
  (*found).*slot = column;
}

PointColumns PointColumns::from_titles(const std::vector<std::string>& header,
                                       bool quantity_first) {
  constexpr std::string_view kJoiners = "_. -";
  PointColumns columns;
  for (int column = 0; column < std::ssize(header); ++column) {
    const std::string_view title = header[column];
    std::size_t at = quantity_first ? title.find_first_of(kJoiners) : title.find_last_of(kJoiners);
    std::size_t joiner_size = 1;
    if (quantity_first && at == std::string_view::npos) {  // As in "x0".
      at = title.find_first_of("0123456789");
      joiner_size = 0;
    }
    if (at == std::string_view::npos || at == 0 || at + joiner_size == title.size()) {
      continue;
    }
    const std::string_view before = title.substr(0, at);
    const std::string_view after = title.substr(at + joiner_size);
    columns.add(quantity_first ? after : before, quantity_first ? before : after, column);
  }
  columns.drop_unplaced();
  return columns;
}

PointColumns PointColumns::from_header(const std::vector<std::string>& header) {
  const auto pair_count = [](const PointColumns& columns) {
    return std::ranges::count_if(columns.points_,
                                 [](const Columns& point) { return point.x && point.y; });
  };
  PointColumns last = from_titles(header, false);
  PointColumns first = from_titles(header, true);
  return pair_count(first) > pair_count(last) ? first : last;
}

void PointColumns::drop_unplaced() {
  std::erase_if(points_, [](const Columns& point) { return !point.x && !point.y; });
  has_depth_ = std::ranges::any_of(points_, [](const Columns& point) { return !!point.z; });
}

bool PointColumns::put_in_order(const std::vector<std::string>& names) {
  if (names.size() != points_.size()) {
    return false;
  }
  auto place = points_.begin();
  for (const std::string& name : names) {
    const auto found = std::ranges::find(place, points_.end(), point_key(name), &Columns::key);
    if (found == points_.end()) {
      return false;
    }
    std::iter_swap(place++, found);
  }
  return true;
}

void PointColumns::require_pairs(std::string_view where) const {
  for (const Columns& point : points_) {
    if (!point.x || !point.y) {
      throw input_error("{}: '{}' has no column for {}. Every point needs both x and y.", where,
                        excerpt(point.name), point.x ? "y" : "x");
    }
  }
}

std::vector<std::string> PointColumns::names() const {
  std::vector<std::string> names;
  names.reserve(points_.size());
  for (const Columns& point : points_) {
    names.push_back(point.name);
  }
  return names;
}

std::vector<Keypoint> PointColumns::read(TableReader& table) const {
  std::vector<Keypoint> pose;
  pose.reserve(points_.size());
  for (const Columns& point : points_) {
    if (table.row_is_unterminated() && point.confidence.value_or(*point.y) >= table.cell_count()) {
      throw input_error(
          "{}: the file ends in the middle of this row. Copy it again, or delete the row.",
          table.where());
    }
    pose.push_back({table.number(*point.x), table.number(*point.y),
                    point.confidence ? table.number(*point.confidence) : kMissing});
  }
  return pose;
}

std::vector<Keypoint> PointColumns::read(std::span<const double> row) const {
  std::vector<Keypoint> pose;
  pose.reserve(points_.size());
  for (const Columns& point : points_) {
    pose.push_back(
        {row[*point.x], row[*point.y], point.confidence ? row[*point.confidence] : kMissing});
  }
  return pose;
}

std::vector<double> PointColumns::read_depths(TableReader& table) const {
  std::vector<double> depths;
  for (std::size_t i = 0; has_depth_ && i < points_.size(); ++i) {
    depths.push_back(points_[i].z ? table.number(*points_[i].z) : kMissing);
  }
  return depths;
}

std::vector<double> PointColumns::read_depths(std::span<const double> row) const {
  std::vector<double> depths;
  for (std::size_t i = 0; has_depth_ && i < points_.size(); ++i) {
    depths.push_back(points_[i].z ? row[*points_[i].z] : kMissing);
  }
  return depths;
}

void add_pose_cells(CsvWriter& csv, std::span<const Keypoint> pose) {
  for (const Keypoint& point : pose) {
    for (const double value : {point.x, point.y, point.confidence}) {
      csv.add_number(point.present() ? value : kMissing);
    }
  }
}

}  // namespace kinfant::formats
