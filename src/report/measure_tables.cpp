#include "report/measure_tables.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

#include "kinematics/measure_index.h"
#include "report/wording.h"

namespace kinfant::report {
namespace {

using nlohmann::json;

/// What a table holds: the measures named "<subject>_<suffix>".
enum class Subjects { kWholeBody, kLimbs, kMovingJoints, kAngles, kSides, kLimbPairs, kRegions };

struct Quantity {
  std::string_view heading;
  std::string_view title;
  Subjects subjects;
  std::string_view suffix;
  int decimals = 2;
  /// Least length of a full bar in "Left against right", so that a still infant gets short bars.
  /// 0 to draw none.
  double full_bar = 0;
  /// Only where the catalogue's sentence for the first measure does not hold for the others.
  std::string_view definition;
};

constexpr std::string_view kAmount = "Amount of movement";
constexpr std::string_view kAngles = "Posture and range";
constexpr std::string_view kRhythm = "Rhythm and smoothness";
constexpr std::string_view kSmall = "Small movements";
constexpr std::string_view kCoordination = "Coordination";
constexpr std::string_view kTracking = "Limits of the tracking";

constexpr auto kQuantities = std::to_array<Quantity>({
    {kAmount, "Time in movement", Subjects::kWholeBody, "moving_share"},
    {kAmount, "Time in movement, by limb", Subjects::kLimbs, "moving_share"},
    {kAmount, "Mean speed, by limb", Subjects::kLimbs, "speed_mean"},
    {kAmount, "Mean speed", Subjects::kMovingJoints, "speed_mean", 2, 0.5},
    {kAmount, "Fast speed", Subjects::kMovingJoints, "speed_p95"},
    {kAmount, "Mean acceleration", Subjects::kMovingJoints, "acceleration_mean", 1},
    {kAmount, "Quantity of motion", Subjects::kWholeBody, "quantity_of_motion_mean", 4},
    {kAmount, "Variability of that quantity", Subjects::kWholeBody, "quantity_of_motion_sd", 4},
    {kAmount, "Spread of the centre of motion", Subjects::kWholeBody, "centroid_of_motion_sd"},
    {kAngles, "Mean angle", Subjects::kAngles, "angle_mean_deg", 0, 180,
     "As seen from above. A straight elbow or knee is 180, and so is a thigh in line with the "
     "trunk. The shoulder is 0 with the arm at the side."},
    {kAngles, "Range of angle", Subjects::kAngles, "angle_range_deg", 0, 90},
    {kAngles, "Variability of angle", Subjects::kAngles, "angle_sd_deg", 1},
    {kRhythm, "Peak frequency", Subjects::kMovingJoints, "peak_frequency_hz"},
    {kRhythm, "Median frequency", Subjects::kMovingJoints, "median_frequency_hz"},
    {kRhythm, "Smoothness", Subjects::kMovingJoints, "smoothness"},
    {kSmall, "Variety of directions", Subjects::kWholeBody, "small_movement_variety"},
    {kSmall, "Variety of directions, by region", Subjects::kRegions, "small_movement_variety", 2, 0,
     "The same at each hip, hand and foot."},
    {kCoordination, "Asymmetry", Subjects::kSides, "asymmetry", 2, 0,
     "Left minus right over left plus right, of the mean speeds: 0 if both move as much, 1 if "
     "only the left moves, -1 if only the right."},
    {kCoordination, "Synchrony", Subjects::kLimbPairs, "synchrony", 2, 0,
     "The correlation of two limbs' velocities at the wrist or ankle: 1 if they move in phase, "
     "-1 if they alternate."},
    {kTracking, "Tracking noise", Subjects::kWholeBody, "tracking_noise", 4},
    {kTracking, "Speed of that noise", Subjects::kWholeBody, "tracking_noise_speed", 3},
    {kTracking, "Bandwidth", Subjects::kMovingJoints, "bandwidth_hz", 1},
});

/// A measure's name is its row's prefix, its column's prefix and the quantity's suffix.
struct Part {
  std::string label;
  std::string prefix;
};

struct Layout {
  std::vector<Part> rows;
  std::vector<Part> columns = {{}};
};

Layout by_side(std::initializer_list<std::string> subjects) {
  Layout layout{.rows = {{"Left", "left_"}, {"Right", "right_"}}, .columns = {}};
  for (const std::string& subject : subjects) {
    layout.columns.push_back({label_of(subject), subject + "_"});
  }
  return layout;
}

Layout layout_of(Subjects subjects) {
  switch (subjects) {
    case Subjects::kLimbs:
      return by_side({"arm", "leg"});
    case Subjects::kMovingJoints:
      return by_side({"elbow", "wrist", "knee", "ankle"});
    case Subjects::kAngles:
      return by_side({"shoulder", "elbow", "hip", "knee"});
    case Subjects::kRegions:
      return by_side({"hip", "hand", "foot"});
    case Subjects::kSides:
      return {.rows = {{"Arms", "arms_"}, {"Legs", "legs_"}}};
    case Subjects::kLimbPairs:
      return {.rows = {{"Both arms", "arms_"},
                       {"Both legs", "legs_"},
                       {"Left arm and left leg", "left_arm_left_leg_"},
                       {"Right arm and right leg", "right_arm_right_leg_"},
                       {"Left arm and right leg", "left_arm_right_leg_"},
                       {"Right arm and left leg", "right_arm_left_leg_"}}};
    case Subjects::kWholeBody:
      break;
  }
  return {.rows = {{"Overall", ""}}};
}

std::string name_at(const Part& row, const Part& column, const Quantity& quantity) {
  return fmt::format("{}{}{}", row.prefix, column.prefix, quantity.suffix);
}

std::string replaced(std::string text, std::string_view old_text, std::string_view new_text) {
  const std::size_t at = text.find(old_text);
  return at == std::string::npos ? text : text.replace(at, old_text.size(), new_text);
}

std::string format_value(std::optional<double> value, const Quantity& quantity) {
  if (!value) {
    return "–";
  }
  if (quantity.suffix.ends_with("share")) {
    return format_percent(*value);
  }
  return with_minus(fmt::format("{:.{}f}", *value, quantity.decimals));
}

std::string definition_of(const Quantity& quantity, const MeasureInfo& first) {
  if (!quantity.definition.empty()) {
    return std::string(quantity.definition);
  }
  const std::string limb = replaced(first.definition, "left arm", "limb");
  return replaced(replaced(limb, "left elbow", "joint"), "left shoulder", "joint");
}

std::string format_centile(double centile) {
  // The tails of a chart are a straight continuation, and tell no finer.
  constexpr double kTail = 2;
  if (centile < kTail || centile > 100 - kTail) {
    return centile < kTail ? "under 2" : "over 98";
  }
  return fmt::format("{:.0f}", centile);
}

json cell_of(const std::string& name, const Quantity& quantity, const AnalysisResult& result) {
  const std::size_t index = kinematics::measure_index(name);
  const Measure& measure = result.measures.at(index);
  json cell = {{"name", name},
               {"measured", measure.value.has_value()},
               {"value", measure.value.value_or(0)},
               {"text", format_value(measure.value, quantity)},
               {"interval", ""},
               {"centile", ""}};
  if (measure.interval) {
    cell["interval"] = fmt::format("{} to {}", format_value(measure.interval->low, quantity),
                                   format_value(measure.interval->high, quantity));
  }
  if (const Centile centile = result.placement ? result.placement->centiles.at(index) : Centile();
      centile.value) {
    cell["centile"] = format_centile(*centile.value);
    if (centile.interval) {
      cell["centile"] = fmt::format("{} ({:.0f} to {:.0f})", format_centile(*centile.value),
                                    centile.interval->low, centile.interval->high);
    }
  }
  return cell;
}

json table_of(const Quantity& quantity, const AnalysisResult& result) {
  const Layout layout = layout_of(quantity.subjects);
  const MeasureInfo& first = measure_catalogue()[kinematics::measure_index(
      name_at(layout.rows[0], layout.columns[0], quantity))];
  json table = {{"title", quantity.title},
                {"unit", first.unit},
                {"definition", definition_of(quantity, first)},
                {"compared", quantity.full_bar > 0}};
  double full_bar = quantity.full_bar;
  for (const Part& row : layout.rows) {
    json cells;
    for (const Part& column : layout.columns) {
      cells.push_back(cell_of(name_at(row, column, quantity), quantity, result));
      full_bar = std::max<double>(full_bar, cells.back()["value"]);
    }
    table["rows"].push_back({{"label", row.label}, {"cells", std::move(cells)}});
  }
  for (const Part& column : layout.columns) {
    const auto side = [&](const Part& row) -> const Measure& {
      return result.measures.at(kinematics::measure_index(name_at(row, column, quantity)));
    };
    table["columns"].push_back(column.label);
    table["differ"].push_back(differ(side(layout.rows.front()), side(layout.rows.back())));
  }
  table["full_bar"] = full_bar;
  return table;
}

bool shows(const Quantity& quantity, const std::string& name) {
  const Layout layout = name.ends_with(quantity.suffix) ? layout_of(quantity.subjects) : Layout();
  return std::ranges::any_of(layout.rows, [&](const Part& row) {
    return std::ranges::any_of(
        layout.columns, [&](const Part& column) { return name_at(row, column, quantity) == name; });
  });
}

}  // namespace

json measure_tables(const AnalysisResult& result) {
  json groups = json::array();
  const auto add = [&](const Quantity& quantity) {
    if (groups.empty() || groups.back()["heading"] != quantity.heading) {
      groups.push_back({{"heading", quantity.heading}});
    }
    groups.back()["tables"].push_back(table_of(quantity, result));
  };
  std::ranges::for_each(kQuantities, add);
  for (const Measure& measure : result.measures) {
    if (std::ranges::none_of(kQuantities, [&](const auto& q) { return shows(q, measure.name); })) {
      add({"Other measures", label_of(measure.name), Subjects::kWholeBody, measure.name, 3});
    }
  }
  return groups;
}

json measure_cell(const std::string& name, const AnalysisResult& result) {
  return cell_of(
      name, *std::ranges::find_if(kQuantities, [&](const Quantity& q) { return shows(q, name); }),
      result);
}

json coverage_rows(const std::vector<JointCoverage>& coverage, bool of_parts) {
  const auto cell = [&coverage](std::string_view name) {
    const auto found = std::ranges::find(coverage, name, &JointCoverage::joint);
    return json{{"name", name},
                {"text", found == coverage.end() ? "–" : format_percent(found->share)}};
  };
  json rows = json::array();
  if (of_parts) {
    for (const JointCoverage& part : coverage) {
      rows.push_back({{"label", label_of(part.joint)}, {"cells", json::array({cell(part.joint)})}});
    }
    return rows;
  }
  for (const std::string joint : {"shoulder", "elbow", "wrist", "hip", "knee", "ankle"}) {
    rows.push_back({{"label", label_of(joint)},
                    {"cells", json::array({cell("left_" + joint), cell("right_" + joint)})}});
  }
  return rows;
}

json measure_data(const MeasureInfo& measure) {
  const std::string& name = measure.name;
  // The pages put the unit beside the label.
  const bool ends_with_unit = name.ends_with("_hz") || name.ends_with("_deg");
  return {{"name", name},
          {"label", label_of(ends_with_unit ? name.substr(0, name.rfind('_')) : name)},
          {"unit", measure.unit},
          {"definition", measure.definition}};
}

json measure_catalogue_data() {
  json measures = json::array();
  std::ranges::transform(measure_catalogue(), std::back_inserter(measures), measure_data);
  return measures;
}

}  // namespace kinfant::report
