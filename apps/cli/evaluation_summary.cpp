#include "cli/evaluation_summary.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/file_names.h"
#include "report/evaluation_tables.h"

namespace kinfant::cli {
namespace {

std::string with_interval(const numeric::Estimate& estimate) {
  return std::isnan(estimate.value)
             ? "-"
             : fmt::format("{} [{}, {}]", report::format_figure(estimate.value),
                           report::format_figure(estimate.low),
                           report::format_figure(estimate.high));
}

void tell_figures(const evaluation::Results& evaluation, Console& console) {
  std::size_t width = 0;
  for (const evaluation::PredictorResult& result : evaluation.predictors) {
    width = std::max(width, result.predictions.name.size());
  }
  constexpr std::string_view kRow = "{:<{}}  {:>7}  {:<18}  {:<18}  {}";
  const std::string_view mean = evaluation.classes.size() == 2 ? "" : ", mean";
  console.note(kRow, "", width, "Infants", fmt::format("AUC{}", mean),
               fmt::format("Sensitivity{}", mean), fmt::format("Specificity{}", mean));
  for (const evaluation::PredictorResult& result : evaluation.predictors) {
    console.note(kRow, printable(result.predictions.name), width, result.infants.size(),
                 with_interval(result.metrics.auc), with_interval(result.metrics.sensitivity),
                 with_interval(result.metrics.specificity));
  }
}

void tell_optional_tests(const evaluation::PredictorResult& result, Console& console) {
  if (const std::vector<evaluation::NoiseResult>& noise = result.predictions.noise;
      !noise.empty()) {
    std::vector<std::string> levels;
    for (const evaluation::NoiseResult& own : noise) {
      const int unscored = own.infants - own.infants_scored;
      levels.push_back(fmt::format("{:.0f} at {:.0f}%{}", own.right_of_all.value * own.infants,
                                   100 * own.level,
                                   unscored > 0 ? fmt::format(" ({} unscored)", unscored) : ""));
    }
    console.note("{} with joint noise, right of {} infants: {}.", result.predictions.name,
                 noise.front().infants, fmt::join(levels, ", "));
  }
  if (const std::vector<double>& used = result.thresholds_used;
      !used.empty() && used != std::vector{0.5} && !result.predictions.is_control() &&
      !result.predictions.is_column()) {
    console.note("{} is positive above {}{}.", printable(result.predictions.name),
                 report::format_thresholds(used), used.size() > 1 ? ", by fold" : "");
  }
  if (const auto& test = result.permutation; test && test->count > 0) {
    console.note("{} against {} shuffles of the labels: {}.", result.predictions.name, test->count,
                 report::format_p(test->p));
  }
  if (const auto& leak = result.window_leak) {
    console.note(
        "{} classes {:.1f}% of windows rightly with infants held out. In leaking folds of windows, "
        "which say nothing about new infants, it would claim {:.1f}%.",
        result.predictions.name, 100 * leak->honest_accuracy, 100 * leak->leaking_accuracy);
  }
}

}  // namespace

void tell_evaluation(const evaluation::Results& evaluation, const std::filesystem::path& output,
                     Console& console) {
  console.note("\n{}{}.", evaluation.verdict.headline,
               evaluation.simulated ? " (simulated infants)" : "");
  for (const std::string& statement : evaluation.verdict.statements) {
    console.note("  {}", printable(statement));
  }
  console.note("");
  tell_figures(evaluation, console);
  console.note("");
  for (const evaluation::PredictorResult& result : evaluation.predictors) {
    tell_optional_tests(result, console);
  }
  for (const std::string& caution : evaluation.cautions) {
    console.note("{}", printable(caution));
  }
  console.note("Report: {}", (output / kReportFileName).string());
}

}  // namespace kinfant::cli
