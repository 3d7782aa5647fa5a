#include "formats/seed_points_file.h"

#include <algorithm>
#include <map>

#include "core/error.h"
#include "core/limits.h"
#include "formats/table.h"
#include "system/input_file.h"

namespace kinfant::formats {
namespace {

constexpr std::uintmax_t kMaxSeedFileBytes = 16ULL << 20;

// With the head nearer than this, a limb is a few pixels wide.
constexpr double kMinHeadToTrunkPx = 12;
constexpr double kMaxReachTrunks = 2;

struct Columns {
  int when = 0;
  bool by_frame = true;
  std::array<std::array<int, 2>, kSegmentCount> segments{};
};

Columns find_columns(const TableReader& table) {
  const auto required = [&table](const std::string& name) {
    const std::optional<int> column = table.find_column(name);
    if (!column) {
      throw input_error(
          "{}: there is no column '{}'. Marks need 'frame' or 'time_s', and _x and _y columns for "
          "head, trunk, left_arm, right_arm, left_leg and right_leg.",
          table.where(), name);
    }
    return *column;
  };
  Columns columns{.by_frame = table.find_column("frame") || !table.find_column("time_s")};
  columns.when = required(columns.by_frame ? "frame" : "time_s");
  for (int segment = 0; segment < kSegmentCount; ++segment) {
    columns.segments[segment] = {required(fmt::format("{}_x", kBodySegments[segment])),
                                 required(fmt::format("{}_y", kBodySegments[segment]))};
  }
  return columns;
}

double read_when(TableReader& table, const Columns& columns) {
  const double when = table.number(columns.when);
  if (columns.by_frame && !(when >= 0 && when < kMaxFrames && when == std::floor(when))) {
    throw input_error("{}: the frame must be a whole number from 0 to {}.", table.where(),
                      kMaxFrames - 1);
  }
  if (!columns.by_frame && !(when >= 0 && when <= kMaxDurationS)) {
    throw input_error("{}: time_s must be a number of seconds from 0 to {}.", table.where(),
                      kMaxDurationS);
  }
  return when;
}

Point read_segment(TableReader& table, const Columns& columns, int segment, Point picture_size) {
  const Point point{table.number(columns.segments[segment][0]),
                    table.number(columns.segments[segment][1])};
  if (std::isnan(point.x) != std::isnan(point.y)) {
    throw input_error("{}: the {} has only one of x and y. Give both.", table.where(),
                      segment_in_words(segment));
  }
  if (!point.present() && segment < kFirstLimbSegment) {
    throw input_error(
        "{}: the {} is not marked. Every row needs the head and the trunk, which give the infant's "
        "size and direction. Mark another frame if one is hidden.",
        table.where(), segment_in_words(segment));
  }
  const bool origin = point.x == 0 && point.y == 0;  // How many tools write "not seen".
  if (origin || point.x < 0 || point.y < 0 || point.x > picture_size.x ||
      point.y > picture_size.y) {
    throw input_error(
        "{}: the {} at {:g}, {:g} is not inside the picture, which is {} by {} pixels. Give pixels "
        "from the top left, or leave both cells empty for a limb that is not seen.",
        table.where(), segment_in_words(segment), point.x, point.y, picture_size.x, picture_size.y);
  }
  return point;
}

void check_layout(const SegmentPoints& segments, const std::string& where) {
  const Point up = segments[kHeadSegment] - segments[kTrunkSegment];
  if (norm(up) < kMinHeadToTrunkPx) {
    throw input_error(
        "{}: the head is {:.2g} pixels from the trunk, and needs to be {} or more. Give pixels, "
        "not shares of the picture.",
        where, norm(up), kMinHeadToTrunkPx);
  }
  for (int segment = kFirstLimbSegment; segment < kSegmentCount; ++segment) {
    if (distance(segments[segment], segments[kTrunkSegment]) >
        kMaxReachTrunks * norm(up) / kHeadToTrunk) {
      throw input_error("{}: the {} is further from the trunk than a limb reaches. Check its mark.",
                        where, segment_in_words(segment));
    }
  }
  // Legs may cross, but not with the arms crossed past their elbows.
  const auto leftwards = [&](int left) { return cross(up, segments[left] - segments[left + 1]); };
  const bool arms_exchanged = leftwards(kFirstLimbSegment) < 0;
  const bool legs_seen_in_order = leftwards(kFirstLimbSegment + 2) >= 0;
  if (arms_exchanged && !legs_seen_in_order) {
    throw input_error(
        "{}: left and right seem to be exchanged. They are the infant's own: with the head up, the "
        "left arm is on the picture's right. Mark a mirror image the same way, and add `mirror`.",
        where);
  }
}

}  // namespace

std::vector<SeedPoints> read_seed_points(const std::filesystem::path& path, Point picture_size) {
  const std::string content = system::read_file(path, kMaxSeedFileBytes);
  TableReader table(content, path.string(), [](const std::vector<std::string>& keys) {
    return std::ranges::count(keys, "head_x") + std::ranges::count(keys, "trunk_x") > 0;
  });
  const Columns columns = find_columns(table);

  std::map<double, std::pair<int, SeedPoints>> rows;
  while (table.next_row()) {
    const double when = read_when(table, columns);
    SeedPoints seed =
        columns.by_frame ? SeedPoints{.frame = static_cast<int>(when)} : SeedPoints{.time_s = when};
    for (int segment = 0; segment < kSegmentCount; ++segment) {
      seed.segments[segment] = read_segment(table, columns, segment, picture_size);
    }
    check_layout(seed.segments, table.where());
    if (const auto [row, added] = rows.try_emplace(when, table.line(), seed); !added) {
      throw input_error("{}: line {} has marked this frame already. Keep one of the two.",
                        table.where(), row->second.first);
    }
  }
  if (rows.empty()) {
    throw input_error("{}: has no marks. Add a row for every 500 frames or fewer.", path.string());
  }
  std::vector<SeedPoints> seeds;
  seeds.reserve(rows.size());
  for (const auto& [when, row] : rows) {
    seeds.push_back(row.second);
  }
  return seeds;
}

}  // namespace kinfant::formats
