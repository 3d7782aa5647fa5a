#include "formats/marks_file.h"

#include <algorithm>
#include <map>

#include "core/error.h"
#include "core/input_file.h"
#include "core/limits.h"
#include "formats/table.h"

namespace kinfant {
namespace {

constexpr std::uintmax_t kMaxMarksBytes = 16ULL << 20;

// With the head nearer than this, a limb is a few pixels wide.
constexpr double kMinHeadToTrunkPx = 12;
constexpr double kMaxReachTrunks = 2;

struct Columns {
  int when = 0;
  bool by_frame = true;
  std::array<std::array<int, 2>, kPartCount> parts{};
};

Columns find_columns(const TableReader& table) {
  const auto required = [&table](const std::string& name) {
    const std::optional<int> column = table.find_column(name);
    if (!column) {
      throw InputError(
          "{}: there is no column '{}'. Marks need 'frame' or 'time_s', and _x and _y columns for "
          "head, trunk, left_arm, right_arm, left_leg and right_leg.",
          table.where(), name);
    }
    return *column;
  };
  Columns columns{.by_frame = table.find_column("frame") || !table.find_column("time_s")};
  columns.when = required(columns.by_frame ? "frame" : "time_s");
  for (int part = 0; part < kPartCount; ++part) {
    columns.parts[part] = {required(fmt::format("{}_x", kBodyParts[part])),
                           required(fmt::format("{}_y", kBodyParts[part]))};
  }
  return columns;
}

double read_when(TableReader& table, const Columns& columns) {
  const double when = table.number(columns.when);
  if (columns.by_frame && !(when >= 0 && when < kMaxFrames && when == std::floor(when))) {
    throw InputError("{}: the frame must be a whole number from 0 to {}.", table.where(),
                     kMaxFrames - 1);
  }
  if (!columns.by_frame && !(when >= 0 && when <= kMaxDurationS)) {
    throw InputError("{}: time_s must be a number of seconds from 0 to {}.", table.where(),
                     kMaxDurationS);
  }
  return when;
}

Point read_part(TableReader& table, const Columns& columns, int part, Point picture_size) {
  const Point point{table.number(columns.parts[part][0]), table.number(columns.parts[part][1])};
  if (std::isnan(point.x) != std::isnan(point.y)) {
    throw InputError("{}: the {} has only one of x and y. Give both.", table.where(),
                     part_in_words(part));
  }
  if (!point.present() && part < kFirstLimbPart) {
    throw InputError(
        "{}: the {} is not marked. Every row needs the head and the trunk, which give the infant's "
        "size and direction. Mark another frame if one is hidden.",
        table.where(), part_in_words(part));
  }
  const bool origin = point.x == 0 && point.y == 0;  // How many tools write "not seen".
  if (origin || point.x < 0 || point.y < 0 || point.x > picture_size.x ||
      point.y > picture_size.y) {
    throw InputError(
        "{}: the {} at {:g}, {:g} is not inside the picture, which is {} by {} pixels. Give pixels "
        "from the top left, or leave both cells empty for a limb that is not seen.",
        table.where(), part_in_words(part), point.x, point.y, picture_size.x, picture_size.y);
  }
  return point;
}

void check_layout(const PartPoints& parts, const std::string& where) {
  const Point up = parts[kHeadPart] - parts[kTrunkPart];
  if (norm(up) < kMinHeadToTrunkPx) {
    throw InputError(
        "{}: the head is {:.2g} pixels from the trunk, and needs to be {} or more. Give pixels, "
        "not shares of the picture.",
        where, norm(up), kMinHeadToTrunkPx);
  }
  for (int part = kFirstLimbPart; part < kPartCount; ++part) {
    if (distance(parts[part], parts[kTrunkPart]) > kMaxReachTrunks * norm(up) / kHeadToTrunk) {
      throw InputError("{}: the {} is further from the trunk than a limb reaches. Check its mark.",
                       where, part_in_words(part));
    }
  }
  // Legs may cross, but not with the arms crossed past their elbows.
  const auto leftwards = [&](int left) { return cross(up, parts[left] - parts[left + 1]); };
  const bool arms_exchanged = leftwards(kFirstLimbPart) < 0;
  const bool legs_seen_in_order = leftwards(kFirstLimbPart + 2) >= 0;
  if (arms_exchanged && !legs_seen_in_order) {
    throw InputError(
        "{}: left and right seem to be exchanged. They are the infant's own: with the head up, the "
        "left arm is on the picture's right. Mark a mirror image the same way, and add --mirror.",
        where);
  }
}

}  // namespace

std::vector<PartMark> read_marks(const std::filesystem::path& path, Point picture_size) {
  const std::string content = read_file(path, kMaxMarksBytes);
  TableReader table(content, path.string(), [](const std::vector<std::string>& keys) {
    return std::ranges::count(keys, "head_x") + std::ranges::count(keys, "trunk_x") > 0;
  });
  const Columns columns = find_columns(table);

  std::map<double, std::pair<int, PartMark>> rows;
  while (table.next_row()) {
    const double when = read_when(table, columns);
    PartMark mark =
        columns.by_frame ? PartMark{.frame = static_cast<int>(when)} : PartMark{.time_s = when};
    for (int part = 0; part < kPartCount; ++part) {
      mark.parts[part] = read_part(table, columns, part, picture_size);
    }
    check_layout(mark.parts, table.where());
    if (const auto [row, added] = rows.try_emplace(when, table.line(), mark); !added) {
      throw InputError("{}: line {} has marked this frame already. Keep one of the two.",
                       table.where(), row->second.first);
    }
  }
  if (rows.empty()) {
    throw InputError("{}: has no marks. Add a row for every 500 frames or fewer.", path.string());
  }
  std::vector<PartMark> marks;
  marks.reserve(rows.size());
  for (const auto& [when, row] : rows) {
    marks.push_back(row.second);
  }
  return marks;
}

}  // namespace kinfant
