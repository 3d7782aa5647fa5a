#include "report/reference_report.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "embedded/report_files.h"
#include "report/measure_tables.h"
#include "report/page.h"

namespace kinfant::report {

using nlohmann::json;

json centile_chart_data(const MeasureInfo& measure, const norms::CentileChart& chart) {
  constexpr int kSteps = 16;
  json data = measure_data(measure);
  for (const auto [youngest_days, oldest_days] : chart.covered) {
    json piece;
    for (int step = 0; step <= kSteps; ++step) {
      const double age_days =
          std::lerp(youngest_days - 0.5, oldest_days + 0.5, 1.0 * step / kSteps);
      piece["agesDays"].push_back(shortened(age_days));
      for (int curve = 0; const double centile : {5, 25, 50, 75, 95}) {
        piece["curves"][curve++].push_back(
            shortened(chart.value_at(norms::z_of_centile(centile), age_days)));
      }
    }
    data["pieces"].push_back(std::move(piece));
  }
  return data;
}

std::string reference_report(const Reference& reference,
                             const std::vector<norms::ReferenceVisit>& visits,
                             const std::vector<std::string>& where,
                             const std::vector<std::string>& notes) {
  using namespace embedded;
  const std::size_t stride = (visits.size() + kMaxDots - 1) / kMaxDots;
  json data = {{"simulated", reference.origin.simulated}, {"charts", json::array()}};
  json without = json::array();
  for (std::size_t i = 0; i < reference.charts.size(); ++i) {
    const MeasureInfo& measure = measure_catalogue()[i];
    const auto& [chart, why_none] = reference.charts[i];
    if (chart) {
      json own = centile_chart_data(measure, *chart);
      for (std::size_t at = 0; at < visits.size(); at += stride) {
        if (const norms::ReferenceVisit& visit = visits[at];
            std::isfinite(visit.measures[i]) &&
            norms::why_other_source(measure, norms::are_from_video(visit.measures),
                                    reference.from_video)
                .empty()) {
          own["dots"].push_back({visit.age_days, shortened(visit.measures[i])});
        }
      }
      data["charts"].push_back(std::move(own));
    } else if (!measure.of_tracking) {
      without.push_back({{"label", measure_data(measure)["label"]}, {"why", why_none}});
    }
  }
  return render_page({.title = "Reference – Kinfant",
                      .kind = "Centile charts",
                      .sections = {kReferenceHtml},
                      .styles = {kFigureCss},
                      .scripts = {kDomJs, kFigureJs, kCentileChartJs, kReferenceJs}},
                     {{"simulated", reference.origin.simulated},
                      {"origin", reference.origin.describe()},
                      {"where", fmt::to_string(fmt::join(where, ", "))},
                      {"notes", notes},
                      {"thinned", stride > 1},
                      {"without", std::move(without)}},
                     data);
}

}  // namespace kinfant::report
