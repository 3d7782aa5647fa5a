#include "report/summary_section.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "core/words.h"
#include "kinematics/measure_index.h"
#include "norms/reference.h"
#include "report/measure_tables.h"
#include "report/page.h"
#include "report/reference_report.h"

namespace kinfant::report {
namespace {

using nlohmann::json;

struct Headline {
  std::string_view label;
  std::string_view unit;
  std::string_view measure;  // Without its side.
  double least_s = 0;        // Of usable time, for it to repeat.
};

/// Between the 17 s halves of real infants' recordings, mean angles have an ICC of about 0.8. That
/// of the limbs' speeds is about 0.3, and would reach 0.75 in two minutes.
constexpr auto kHeadlines = std::to_array<Headline>({
    {"Mean angle at the shoulder", "degrees; 0 is at the side", "shoulder_angle_mean_deg"},
    {"Mean angle at the elbow", "degrees; 180 is straight", "elbow_angle_mean_deg"},
    {"Mean angle at the hip", "degrees; 180 is straight", "hip_angle_mean_deg"},
    {"Mean angle at the knee", "degrees; 180 is straight", "knee_angle_mean_deg"},
    {"Mean speed of the arm", "trunk lengths/s", "arm_speed_mean", 120},
    {"Mean speed of the leg", "trunk lengths/s", "leg_speed_mean", 120},
});

std::string with_interval(const json& cell) {
  const std::string interval = cell["interval"];
  return cell["text"].get<std::string>() + (interval.empty() ? "" : " (" + interval + ")");
}

std::vector<std::string> compare_sides(const AnalysisResult& result) {
  std::vector<std::string> sentences;
  std::vector<std::string_view> alike;
  std::vector<std::string_view> unseen;
  for (const std::string_view limb : {"arm", "leg"}) {
    const Measure& left =
        result.measures.at(kinematics::measure_index(fmt::format("left_{}_speed_mean", limb)));
    const Measure& right =
        result.measures.at(kinematics::measure_index(fmt::format("right_{}_speed_mean", limb)));
    if (differ(left, right)) {
      const bool leftward = left.value > right.value;
      sentences.push_back(fmt::format("In this recording the {} {} moved faster than the {}.",
                                      leftward ? "left" : "right", limb,
                                      leftward ? "right" : "left"));
    } else {
      (left.interval && right.interval ? alike : unseen).push_back(limb);
    }
  }
  if (!alike.empty()) {
    sentences.push_back(
        fmt::format("The recording shows no clear difference in speed between the two {}s.",
                    fmt::join(alike, "s, or between the two ")));
  }
  if (!unseen.empty()) {
    sentences.push_back(fmt::format("Too little is seen to compare the two {}s.",
                                    fmt::join(unseen, "s or the two ")));
  }
  return sentences;
}

}  // namespace

std::string describe_placement(const ChartPlacement& placement) {
  if (!placement.withheld.empty()) {
    return "No centiles. " + placement.withheld;
  }
  const std::string among =
      fmt::format("a reference of {}", count_in_words(placement.reference->infants, "infant"));
  const std::optional<Deviation>& deviation = placement.deviation;
  if (!deviation) {
    return fmt::format(
        "The centiles are from {}. One in ten lies below the 5th or above the 95th by chance. Too "
        "few measures have one to give an overall deviation.",
        among);
  }
  return fmt::format(
      "On {}, {} of the recording's {} centiles {} below 5 or above 95. About {:.0f} are to be "
      "expected by chance, and up to {:.0f} are not unusual. Taken together, its measures lie "
      "further from the middle than those of {:.0f}% of the reference's infants.",
      among, deviation->outside, deviation->measures, deviation->outside == 1 ? "is" : "are",
      deviation->expected_outside, deviation->usual_outside, std::min(deviation->centile, 99.0));
}

json summary_text(const AnalysisResult& result) {
  std::vector<std::string> sentences;
  if (const json moving = measure_cell("moving_share", result); moving["measured"]) {
    sentences.push_back(
        fmt::format("At least one limb moved for {} of the usable time.", with_interval(moving)));
  }
  std::ranges::move(compare_sides(result), std::back_inserter(sentences));
  json rows = json::array();
  for (const auto& [label, unit, measure, least_s] : kHeadlines) {
    if (result.usable_s < least_s) {
      continue;
    }
    rows.push_back(
        {{"label", label},
         {"unit", unit},
         {"cells", json::array({measure_cell(fmt::format("left_{}", measure), result),
                                measure_cell(fmt::format("right_{}", measure), result)})}});
  }
  return {{"sentences", sentences}, {"rows", std::move(rows)}};
}

json placed_charts_data(const AnalysisResult& result) {
  json charts = json::array();
  for (std::size_t i = 0; result.placement && i < result.measures.size(); ++i) {
    const Measure& measure = result.measures[i];
    const std::optional<norms::CentileChart>& chart = result.placement->reference->charts[i].chart;
    if (chart && result.placement->centiles[i].value) {
      charts.push_back(centile_chart_data(measure_catalogue()[i], *chart));
      const ConfidenceInterval ends =
          measure.interval.value_or(ConfidenceInterval{kMissing, kMissing});
      charts.back()["own"] = {{"ageDays", result.age_days},
                              {"value", shortened(measure.value.value_or(kMissing))},
                              {"low", shortened(ends.low)},
                              {"high", shortened(ends.high)}};
    }
  }
  return charts;
}

}  // namespace kinfant::report
