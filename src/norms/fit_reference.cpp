#include "norms/fit_reference.h"

#include <algorithm>
#include <map>

#include "core/error.h"
#include "core/version.h"
#include "core/words.h"
#include "numeric/statistics.h"
#include "system/worker_pool.h"

namespace kinfant::norms {
namespace {

constexpr int kHeldOutFolds = 10;

template <typename Item>
int count_infants(const std::vector<Item>& items) {
  std::set<int> infants;
  std::ranges::transform(items, std::inserter(infants, infants.end()), &Item::infant);
  return static_cast<int>(infants.size());
}

std::vector<AgedValue> values_of(std::size_t measure, const std::vector<ReferenceVisit>& visits,
                                 bool from_video) {
  std::vector<AgedValue> values;
  for (const ReferenceVisit& visit : visits) {
    if (std::isfinite(visit.measures[measure]) &&
        why_other_source(measure_catalogue()[measure], are_from_video(visit.measures), from_video)
            .empty()) {
      values.push_back({visit.age_days, visit.measures[measure], visit.infant});
    }
  }
  return values;
}

std::string why_no_chart(const MeasureInfo& measure, const std::vector<AgedValue>& values,
                         std::size_t visit_count) {
  constexpr double kMaxTiedShare = 0.25;
  if (measure.of_tracking) {
    return "It describes the tracking, and not the infant.";
  }
  const int infants = count_infants(values);
  // A measure that most recordings lack is one that only some kinds of movement have.
  if (infants < kLeastReferenceInfants || 2 * values.size() < visit_count) {
    return fmt::format(
        "In the reference, {} of {} recordings have it, from {}. A chart needs half of them, from "
        "{} infants.",
        values.size(), visit_count, count_in_words(infants, "infant"), kLeastReferenceInfants);
  }
  std::map<float, double> tied;  // As floats, so that rounding parts no equal values.
  for (const AgedValue& value : one_weight_an_infant(values)) {
    double& weight = tied[static_cast<float>(value.value)];
    weight += value.weight;
    if (weight > kMaxTiedShare * infants) {
      return "It has one and the same value in over a quarter of the reference's infants.";
    }
  }
  return {};
}

/// The chart of all the infants, and then one without each fold of them.
std::vector<MeasureChart> charts_of(std::size_t index, const std::vector<ReferenceVisit>& visits,
                                    bool from_video) {
  const MeasureInfo& measure = measure_catalogue()[index];
  const std::vector<AgedValue> values = values_of(index, visits, from_video);
  std::vector<MeasureChart> charts(kHeldOutFolds + 1);
  charts[0].why_none = why_no_chart(measure, values, visits.size());
  if (!charts[0].why_none.empty()) {
    return charts;
  }
  const CentileChart whole = fit_chart(values, measure.least, measure.most);
  if (whole.covered.empty()) {
    charts[0].why_none = fmt::format("At no age does the reference have {} infants within {} days.",
                                     kLeastInfantsNear, kNearAgeDays);
    return charts;
  }
  charts[0].chart = whole;
  for (int fold = 0; fold < kHeldOutFolds; ++fold) {
    std::vector<AgedValue> others = values;
    std::erase_if(others,
                  [fold](const AgedValue& value) { return value.infant % kHeldOutFolds == fold; });
    charts[fold + 1]
        .chart.emplace(fit_chart(std::move(others), measure.least, measure.most))
        .covered = whole.covered;
  }
  return charts;
}

void calibrate_deviation(FittedReference& fitted, const std::vector<ReferenceVisit>& visits) {
  std::vector<AgedValue> deviations;
  std::vector<AgedValue> shares;
  for (const ReferenceVisit& visit : visits) {
    const std::vector<double> zs =
        z_scores(fitted.without(visit.infant), visit.measures, visit.age_days);
    if (const std::optional<Deviation> own = raw_deviation(fitted.reference, zs)) {
      deviations.push_back({.value = std::log(own->rms_z), .infant = visit.infant});
      shares.push_back({.value = 1.0 * own->outside / own->measures, .infant = visit.infant});
    }
  }
  if (count_infants(deviations) >= kLeastReferenceInfants) {
    fitted.reference.overall = {fit_shape(one_weight_an_infant(std::move(deviations))),
                                fit_shape(one_weight_an_infant(std::move(shares)))};
  }
}

}  // namespace

FittedReference fit_reference(const std::vector<ReferenceVisit>& visits, int threads,
                              const Progress& progress) {
  report_progress(progress, "Fitting the charts", 0, 0);
  std::vector<double> lengths_s(visits.size());
  std::ranges::transform(visits, lengths_s.begin(), &ReferenceVisit::usable_s);
  std::vector<double> noises(visits.size());
  std::ranges::transform(visits, noises.begin(), noise_speed_in, &ReferenceVisit::measures);
  const bool from_video =
      2 * std::ranges::count_if(visits, are_from_video, &ReferenceVisit::measures) >
      std::ssize(visits);
  const auto noise_at = [&noises](double share) {  // Six body segments have no noise floor.
    return std::fmax(std::round(1e4 * numeric::quantile(noises, share)) / 1e4, 0);
  };
  std::vector<Reference> references(kHeldOutFolds + 1,
                                    {.analysis_revision = kAnalysisRevision,
                                     .from_video = from_video,
                                     .infants = count_infants(visits),
                                     .recordings = static_cast<int>(visits.size()),
                                     .usable_s = std::round(numeric::median(lengths_s)),
                                     .noise_speed = {noise_at(0.02), noise_at(0.98)}});
  for (const std::vector<MeasureChart>& charts : system::WorkerPool(threads).map(
           static_cast<int>(measure_catalogue().size()),
           [&](int index) { return charts_of(index, visits, from_video); })) {
    for (std::size_t i = 0; i < charts.size(); ++i) {
      references[i].charts.push_back(charts[i]);
    }
  }
  if (std::ranges::none_of(references[0].charts,
                           [](const MeasureChart& one) { return one.chart.has_value(); })) {
    throw input_error(
        "No measure can be charted. A chart needs values that differ between infants, and {} "
        "infants within {} days of some age.",
        kLeastInfantsNear, kNearAgeDays);
  }
  FittedReference fitted{references[0], {references.begin() + 1, references.end()}};
  calibrate_deviation(fitted, visits);
  return fitted;
}

}  // namespace kinfant::norms
