#include "report/evaluation_tables.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "report/wording.h"

namespace kinfant::report {
namespace {

constexpr std::string_view kUndefined = "–";

/// In percent, without the "%", so that it also serves for intervals and for differences.
std::string percent(double share) {
  return with_minus(fmt::format("{:.{}f}", 100 * share, std::abs(share) == 1 ? 0 : 1));
}

std::string range_of(const std::string& low, const std::string& high) {
  return fmt::format("{}{}{}", low, low.starts_with("−") ? " to " : "–", high);
}

EvaluationCell share_cell(const numeric::Estimate& estimate) {
  if (std::isnan(estimate.value)) {
    return {std::string(kUndefined)};
  }
  return {percent(estimate.value) + "%", range_of(percent(estimate.low), percent(estimate.high))};
}

EvaluationCell figure_cell(const numeric::Estimate& estimate) {
  if (std::isnan(estimate.value)) {
    return {std::string(kUndefined)};
  }
  return {format_figure(estimate.value),
          range_of(format_figure(estimate.low), format_figure(estimate.high))};
}

EvaluationCell count_cell(std::size_t count) { return {std::to_string(count)}; }

int total(const std::vector<int>& counts) { return std::reduce(counts.begin(), counts.end()); }

std::vector<std::string> metric_columns(std::string first) {
  std::vector<std::string> columns = {std::move(first)};
  for (const evaluation::MetricInfo& info : evaluation::kMetricInfos) {
    columns.emplace_back(info.label);
  }
  return columns;
}

std::vector<EvaluationCell> metric_cells(const evaluation::Metrics& metrics) {
  std::vector<EvaluationCell> cells;
  for (const evaluation::MetricInfo& info : evaluation::kMetricInfos) {
    const bool is_share = info.key != "auc" && info.key != "f1" && info.key != "mcc";
    cells.push_back((is_share ? share_cell : figure_cell)(metrics.*info.member));
  }
  return cells;
}

EvaluationCell difference_cell(const evaluation::PairedDifference& paired, bool in_points) {
  const numeric::Estimate& estimate = paired.difference;
  if (std::isnan(estimate.value)) {
    return {std::string(kUndefined)};
  }
  const auto text = in_points ? percent : format_figure;
  return {(estimate.value > 0 ? "+" : "") + text(estimate.value),
          fmt::format("{} to {}{}{}", text(estimate.low), text(estimate.high),
                      std::isnan(paired.p) ? "" : ",\n", format_p(paired.p))};
}

std::string format_group_score(double score) {
  return with_minus(std::abs(score) <= 1 ? fmt::format("{:.3f}", score)
                                         : fmt::format("{:.5g}", score));
}

std::string format_threshold(double threshold) {
  const bool on_grid = std::round(100 * threshold) / 100 == threshold;
  return with_minus(on_grid ? fmt::format("{:.2f}", threshold) : fmt::format("{:.6g}", threshold));
}

EvaluationRow threshold_row(EvaluationCell heading, const evaluation::ConfusionMatrix& counts,
                            const evaluation::Metrics& metrics, std::string style) {
  return {std::move(heading),
          {count_cell(counts.row(1)[1]), count_cell(counts.row(1)[0]), count_cell(counts.row(0)[1]),
           share_cell(metrics.sensitivity), share_cell(metrics.specificity),
           share_cell(metrics.ppv), share_cell(metrics.npv)},
          std::move(style)};
}

std::string bare_p(double p) { return p < 0.001 ? "< 0.001" : fmt::format("{:.3f}", p); }

}  // namespace

std::string format_figure(double value) {
  if (std::isnan(value)) {
    return std::string(kUndefined);
  }
  const bool just_short = value >= 0.995 && value < 1;
  return just_short ? fmt::format("{:.3f}", std::min(value, 0.999))
                    : with_minus(fmt::format("{:.2f}", value));
}

std::string format_thresholds(const std::vector<double>& thresholds) {
  constexpr std::size_t kMostListed = 10;
  std::vector<std::string> texts(thresholds.size());
  std::ranges::transform(thresholds, texts.begin(), format_threshold);
  return texts.size() > kMostListed ? texts.front() + " to " + texts.back()
                                    : fmt::format("{}", fmt::join(texts, ", "));
}

std::string format_p(double p) {
  return std::isnan(p) ? "" : fmt::format("p {}{}", p < 0.001 ? "" : "= ", bare_p(p));
}

EvaluationTable results_table(const evaluation::Results& evaluation) {
  EvaluationTable table{.columns = metric_columns("Predictor"), .style = "wide"};
  for (const evaluation::PredictorResult& result : evaluation.predictors) {
    const std::size_t infants = result.infants.size();
    table.rows.push_back(
        {{result.predictions.name, infants == 0 ? "no result" : fmt::format("{} infants", infants)},
         metric_cells(result.metrics),
         result.predictions.is_control() ? "control" : ""});
  }
  return table;
}

EvaluationTable differences_table(const evaluation::Results& evaluation) {
  const bool two = evaluation.classes.size() == 2;
  EvaluationTable table{.columns = {"Pair", "AUC", "Accuracy"}, .style = "wide"};
  if (two) {
    table.columns.insert(table.columns.end(), {"Sensitivity", "Specificity"});
  }
  table.columns.emplace_back("Phi");
  std::size_t most_infants = 0;
  for (const evaluation::PredictorResult& result : evaluation.predictors) {
    most_infants = std::max(most_infants, result.infants.size());
  }
  for (const evaluation::PairComparison& pair : evaluation.comparisons) {
    if (pair.first.starts_with(evaluation::kColumnPrefix) &&
        pair.second.starts_with(evaluation::kControlPrefix)) {
      continue;
    }
    const bool all = std::cmp_equal(pair.infants, most_infants);
    EvaluationRow row{
        {pair.first, fmt::format("minus {}{}", pair.second,
                                 all ? "" : fmt::format(", on {} infants", pair.infants))},
        {difference_cell(pair.auc, false), difference_cell(pair.accuracy, true)}};
    if (two) {
      row.cells.push_back(difference_cell(pair.sensitivity, true));
      row.cells.push_back(difference_cell(pair.specificity, true));
    }
    row.cells.push_back({format_figure(pair.phi)});
    table.rows.push_back(std::move(row));
  }
  return table;
}

EvaluationTable permutations_table(const evaluation::Results& evaluation) {
  EvaluationTable table{
      .columns = {"Method", "AUC", "Shuffles", "Their mean AUC", "Their 95th percentile", "p"}};
  for (const evaluation::PredictorResult& result : evaluation.predictors) {
    if (const auto& test = result.permutation) {
      table.rows.push_back({{result.predictions.name},
                            {{format_figure(result.metrics.auc.value)},
                             count_cell(test->count),
                             {format_figure(test->mean_auc)},
                             {format_figure(test->auc_95th_percentile)},
                             {test->count == 0 ? "No test is possible" : bare_p(test->p)}}});
    }
  }
  return table;
}

EvaluationTable leak_table(const evaluation::Results& evaluation) {
  EvaluationTable table{.columns = {"Method", "Accuracy per infant, infants held out",
                                    "Accuracy per window, infants held out",
                                    "Leaking: accuracy per window, windows held out"},
                        .style = "leak"};
  for (const evaluation::PredictorResult& result : evaluation.predictors) {
    if (const auto& leak = result.window_leak) {
      table.rows.push_back({{result.predictions.name, fmt::format("{} windows", leak->windows)},
                            {share_cell(result.metrics.accuracy),
                             {percent(leak->honest_accuracy) + "%"},
                             {percent(leak->leaking_accuracy) + "%", "leaking"}}});
    }
  }
  return table;
}

EvaluationTable flow_table(const evaluation::Results& evaluation) {
  const evaluation::RecordingFlow& flow = *evaluation.flow;
  EvaluationTable table{.columns = {"Recordings", "Count"}};
  const auto add = [&](std::string label, std::size_t count, std::string style) {
    table.rows.push_back({{std::move(label)}, {count_cell(count)}, std::move(style)});
  };
  add("In the study", flow.listed, "total");
  add("Without a label", flow.unlabelled, "part");
  add("Could not be read or tracked", flow.failed, "part");
  add("Not assessable", flow.not_assessable, "part");
  add("Tested", flow.used, "total");
  for (const evaluation::PredictorResult& result : evaluation.predictors) {
    if (!result.predictions.withheld.empty()) {
      add("No score from " + result.predictions.name, result.predictions.withheld.size(), "part");
    }
  }
  return table;
}

EvaluationTable infants_table(const evaluation::Results& evaluation) {
  const evaluation::RecordingFlow& flow = *evaluation.flow;
  EvaluationTable table{.columns = {"Infants", "Tested", "With nothing assessable"}};
  for (std::size_t label = 0; label < evaluation.classes.size(); ++label) {
    table.rows.push_back({{evaluation.classes[label]},
                          {count_cell(flow.infants[label]), count_cell(flow.infants_lost[label])}});
  }
  table.rows.push_back(
      {{"All"}, {count_cell(total(flow.infants)), count_cell(total(flow.infants_lost))}, "total"});
  return table;
}

EvaluationTable cross_table(const evaluation::ConfusionMatrix& counts,
                            const std::vector<std::string>& classes, const std::string& row_title,
                            const std::string& column_title) {
  std::vector<int> order(classes.size());
  std::iota(order.begin(), order.end(), 0);
  if (order.size() == 2) {
    std::ranges::reverse(order);
  }
  EvaluationTable table{.caption = column_title, .columns = {row_title}, .style = "cross"};
  for (const int r : order) {
    table.columns.push_back(classes[r]);
    const double size = std::reduce(counts.row(r).begin(), counts.row(r).end());
    EvaluationRow row{{classes[r]}};
    for (const int c : order) {
      const double share = size > 0 ? counts.row(r)[c] / size : 0;
      row.cells.push_back(
          {std::to_string(counts.row(r)[c]), size > 0 ? percent(share) + "%" : "", share});
    }
    table.rows.push_back(std::move(row));
  }
  return table;
}

EvaluationTable classes_table(const evaluation::PredictorResult& result,
                              const std::vector<std::string>& classes) {
  EvaluationTable table{.columns = metric_columns("Class"), .style = "wide"};
  for (const evaluation::ClassResult& own : result.classes) {
    table.rows.push_back({{classes[own.label]}, metric_cells(own.metrics)});
  }
  return table;
}

EvaluationTable thresholds_table(const evaluation::PredictorResult& result) {
  EvaluationTable table{.columns = {"Positive above", "Found", "Missed", "False alarms",
                                    "Sensitivity", "Specificity", "PPV", "NPV"},
                        .style = "wide inline"};
  if (const std::vector<double>& used = result.thresholds_used; !used.empty()) {
    table.rows.push_back(
        threshold_row({format_thresholds(used), used.size() > 1 ? "used, by fold" : "used"},
                      result.confusion, result.metrics, "chosen"));
  }
  for (auto first = result.thresholds.begin(); first != result.thresholds.end();) {
    const auto end =
        std::find_if(first, result.thresholds.end(), [&](const evaluation::ThresholdResult& next) {
          return next.confusion != first->confusion;
        });
    std::string label = format_threshold(first->threshold);
    if (end - first > 1) {
      label += " to " + format_threshold((end - 1)->threshold);
    }
    table.rows.push_back(threshold_row({label}, first->confusion, first->metrics, ""));
    first = end;
  }
  return table;
}

EvaluationTable noise_table(const std::vector<evaluation::NoiseResult>& results) {
  EvaluationTable table{
      .columns = {"Noise", "Recordings not assessable", "Recordings withheld", "Infants scored",
                  "Accuracy", "Balanced accuracy", "AUC", "Right, of all the infants"},
      .style = "wide"};
  for (const evaluation::NoiseResult& own : results) {
    table.rows.push_back({{own.level == 0 ? "None" : format_percent(own.level)},
                          {count_cell(own.not_assessable),
                           count_cell(own.withheld),
                           {fmt::format("{} of {}", own.infants_scored, own.infants)},
                           share_cell(own.accuracy),
                           share_cell(own.balanced_accuracy),
                           figure_cell(own.auc),
                           share_cell(own.right_of_all)}});
  }
  return table;
}

EvaluationTable subgroups_table(const std::vector<evaluation::Subgroup>& subgroups,
                                const std::string& title) {
  const bool two = subgroups.front().class_sizes.size() == 2;
  EvaluationTable table{.columns = {title, "Infants", "AUC", "Accuracy"}, .style = "wide inline"};
  if (two) {
    table.columns.insert(table.columns.end(), {"Sensitivity", "Specificity"});
  }
  for (const evaluation::Subgroup& subgroup : subgroups) {
    EvaluationRow row{{subgroup.name},
                      {count_cell(total(subgroup.class_sizes)), figure_cell(subgroup.metrics.auc),
                       share_cell(subgroup.metrics.accuracy)}};
    if (two) {
      row.cells[0].below = fmt::format("{} positive", subgroup.class_sizes[1]);
      row.cells.push_back(share_cell(subgroup.metrics.sensitivity));
      row.cells.push_back(share_cell(subgroup.metrics.specificity));
    }
    table.rows.push_back(std::move(row));
  }
  return table;
}

EvaluationTable groups_table(const evaluation::ScoresByColumn& result) {
  EvaluationTable table{.columns = {result.column, "Infants", "Median score", "Quartiles"}};
  for (const evaluation::ScoreGroup& group : result.groups) {
    table.rows.push_back({{group.name},
                          {count_cell(group.scores.size()),
                           {format_group_score(group.median)},
                           {range_of(format_group_score(group.lower_quartile),
                                     format_group_score(group.upper_quartile))}}});
  }
  return table;
}

EvaluationTable rank_sum_table(const evaluation::ScoresByColumn& result) {
  EvaluationTable table{.columns = {"Rank-sum test", "p", "p, Bonferroni"}};
  for (const evaluation::GroupPairTest& pair : result.pairs) {
    table.rows.push_back({{fmt::format("{} against {}", result.groups[pair.first].name,
                                       result.groups[pair.second].name)},
                          {{bare_p(pair.p)}, {bare_p(pair.p_bonferroni)}}});
  }
  return table;
}

}  // namespace kinfant::report
