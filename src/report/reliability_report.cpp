#include "report/reliability_report.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <numeric>

#include "embedded/report_files.h"
#include "numeric/statistics.h"
#include "report/measure_tables.h"
#include "report/page.h"
#include "report/wording.h"

namespace kinfant::report {
namespace {

using nlohmann::json;

json figure_text(const numeric::Estimate& estimate, const auto& format) {
  const auto text = [&](double value) { return with_minus(format(value)); };
  return {{"text", std::isfinite(estimate.value) ? text(estimate.value) : "–"},
          {"interval", std::isfinite(estimate.high - estimate.low)
                           ? fmt::format("{} to {}", text(estimate.low), text(estimate.high))
                           : ""}};
}

std::string two_digits(double value) {
  const int decimals = value > 0 ? 1 - static_cast<int>(std::floor(std::log10(value))) : 0;
  return fmt::format("{:.{}f}", value, std::clamp(decimals, 0, 6));
}

json figures_text(const norms::MeasureReliability& measure, bool with_minutes) {
  json figures = {json{{"text", std::to_string(measure.infants)}, {"interval", ""}},
                  figure_text(measure.icc, [](double icc) { return fmt::format("{:.2f}", icc); }),
                  figure_text(measure.sem, two_digits), figure_text({measure.mdc}, two_digits)};
  if (with_minutes) {
    figures.push_back(figure_text(measure.minutes, two_digits));
  }
  return {{"figures", std::move(figures)}, {"why_none", measure.why_none}};
}

/// As the `Agreement` of scripts/reliability.js.
json agreement_data(const norms::ReliabilityOfKind& kind, std::size_t measure) {
  const auto [bias, low, high] = kind.measures[measure].difference;
  json data = {{"bias", shortened(bias)},
               {"limits", {shortened(low), shortened(high)}},
               {"whyNone", kind.measures[measure].why_none},
               {"dots", json::array()}};
  const std::size_t stride = (kind.pairs.size() + kMaxDots - 1) / kMaxDots;
  for (std::size_t i = 0; i < kind.pairs.size(); i += stride) {
    const auto& [first, second] = kind.pairs[i].measures;
    if (const double difference = second[measure] - first[measure]; std::isfinite(difference)) {
      data["dots"].push_back({shortened(first[measure] + difference / 2), shortened(difference)});
    }
  }
  return data;
}

}  // namespace

std::string reliability_report(const ReliabilityPage& page) {
  using namespace embedded;
  const norms::ReliabilityOfKind& halves = page.kinds.front();
  std::vector<std::size_t> order(measure_catalogue().size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [](std::size_t i) { return measure_catalogue()[i].of_tracking; });
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) {
    return std::fmax(halves.measures[i].icc.value, -HUGE_VAL);
  });
  json rows = json::array();
  json data = {{"simulated", page.simulated}};
  for (const std::size_t i : order) {
    json row = measure_data(measure_catalogue()[i]);
    json measure = row;
    for (const norms::ReliabilityOfKind& kind : page.kinds) {
      row["kinds"].push_back(figures_text(kind.measures[i], &kind == &halves));
      measure["kinds"].push_back(agreement_data(kind, i));
    }
    rows.push_back(std::move(row));
    data["measures"].push_back(std::move(measure));
  }
  std::vector<double> lengths_s(halves.pairs.size());
  std::ranges::transform(halves.pairs, lengths_s.begin(), &norms::MeasuredPair::usable_s);
  return render_page({.title = "Reliability – Kinfant",
                      .kind = "Reliability report",
                      .sections = {kReliabilityHtml},
                      .styles = {kFigureCss},
                      .scripts = {kDomJs, kFigureJs, kReliabilityJs}},
                     {{"simulated", page.simulated},
                      {"notes", std::vector(page.notes.begin(), page.notes.end())},
                      {"has_retest", page.kinds.size() > 1},
                      {"retest_days", page.retest_days},
                      {"half", format_duration(numeric::median(lengths_s))},
                      {"thinned", halves.pairs.size() > kMaxDots},
                      {"rows", std::move(rows)}},
                     data);
}

}  // namespace kinfant::report
