#include "norms/reference.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/age.h"
#include "core/version.h"
#include "kinematics/measure_index.h"
#include "kinematics/small_movements.h"
#include "numeric/runs.h"
#include "numeric/square.h"
#include "system/sha256.h"

namespace kinfant {

std::string Reference::fingerprint_of(const std::string& file_sha256) const {
  return system::fingerprint(system::sha256(salt + file_sha256));
}

bool Reference::holds_any(std::span<const std::string> file_sha256s) const {
  return std::ranges::any_of(file_sha256s, [this](const std::string& file) {
    return held.contains(fingerprint_of(file));
  });
}

std::string Reference::describe_ages() const {
  constexpr int kFirstDay = kMinAgeWeeks * kDaysPerWeek;
  std::vector<std::string> ranges;
  for (const numeric::Run run :
       numeric::runs_where((kMaxAgeWeeks + 1) * kDaysPerWeek - kFirstDay,
                           [this](int day) { return covers(kFirstDay + day); })) {
    ranges.push_back(fmt::format("{} to {}", format_age(kFirstDay + run.begin),
                                 format_age(kFirstDay + run.end - 1)));
  }
  return fmt::to_string(fmt::join(ranges, " and "));
}

bool Reference::covers(int age_days) const {
  return std::ranges::any_of(charts, [age_days](const norms::MeasureChart& one) {
    return one.chart && one.chart->covers(age_days);
  });
}

namespace norms {
namespace {

std::string why_withheld(const Reference& reference, const PlacedRecording& recording,
                         const std::vector<double>& values) {
  if (!recording.assessable) {
    return "The recording is not assessable.";
  }
  if (reference.holds_any(recording.file_sha256s)) {
    return "The reference holds this infant, who would be compared with itself. The report of "
           "'kinfant reference' gives the centiles of its own infants, each held out.";
  }
  if (reference.analysis_revision != kAnalysisRevision) {
    return "The reference is of another revision of the measures. Run 'kinfant batch' on its "
           "study, and then 'kinfant reference' again.";
  }
  if (!reference.origin.goes_with(recording.origin)) {
    return fmt::format(
        "The reference is of {}, and this recording of {}. Centiles hold only for their own "
        "tracker.",
        reference.origin.describe(), recording.origin.describe());
  }
  return why_not_comparable(reference, {recording.age_days, recording.usable_s, values,
                                        has_low_frame_rate(recording.findings)});
}

}  // namespace

bool MeasureOrigin::goes_with(const MeasureOrigin& other) const {
  return simulated == other.simulated && tracker.name.empty() == other.tracker.name.empty() &&
         tracker.may_be(other.tracker);
}

std::string MeasureOrigin::describe() const {
  return fmt::format("{}poses from {}",
                     simulated && tracker.name != kSimulatedSource ? "simulated " : "",
                     tracker.describe());
}

bool has_low_frame_rate(std::span<const Finding> findings) {
  return std::ranges::any_of(findings, [](const Finding& finding) {
    return finding.code == "low_frame_rate" && !finding.stretch;
  });
}

double noise_speed_in(std::span<const double> measures) {
  return measures[kinematics::measure_index("tracking_noise_speed")];
}

bool are_from_video(std::span<const double> measures) {
  return std::isfinite(measures[kinematics::measure_index("quantity_of_motion_mean")]);
}

std::string why_other_source(const MeasureInfo& measure, bool from_video, bool others_from_video) {
  if (from_video == others_from_video || !kinematics::uses_limb_ends(measure.name)) {
    return {};
  }
  return fmt::format("It comes from {} here, and from {} in the reference.",
                     from_video ? "optical flow" : "joints",
                     from_video ? "joints" : "optical flow");
}

std::vector<double> z_scores(const Reference& reference, std::span<const double> measures,
                             int age_days) {
  const bool from_video = are_from_video(measures);
  std::vector<double> zs(measures.size(), kMissing);
  for (std::size_t i = 0; i < zs.size(); ++i) {
    const std::optional<CentileChart>& chart = reference.charts[i].chart;
    if (chart && std::isfinite(measures[i]) && chart->covers(age_days) &&
        why_other_source(measure_catalogue()[i], from_video, reference.from_video).empty()) {
      zs[i] = chart->z_of(measures[i], age_days);
    }
  }
  return zs;
}

// Chambers et al. (2020) sum the surprise of each measure under a normal distribution of its own,
// which is half its squared z-score, and standardise the sum on the reference.
std::optional<Deviation> raw_deviation(const Reference& reference, std::span<const double> zs) {
  constexpr double kLeastShare = 2.0 / 3;
  constexpr double kMaxZ = 4;  // A chart says nothing of how much further out a value lies.
  const double outside_z = z_of_centile(95);
  Deviation deviation;
  double squares = 0;
  for (const double z : zs) {
    if (std::isfinite(z)) {
      ++deviation.measures;
      deviation.outside += std::abs(z) > outside_z ? 1 : 0;
      squares += numeric::square(std::min(std::abs(z), kMaxZ));
    }
  }
  deviation.rms_z = std::sqrt(squares / deviation.measures);
  const auto charted = std::ranges::count_if(
      reference.charts, [](const MeasureChart& one) { return one.chart.has_value(); });
  return deviation.rms_z > 0 && deviation.measures >= kLeastShare * static_cast<double>(charted)
             ? std::optional(deviation)
             : std::nullopt;
}

std::optional<Deviation> deviation_of(const Reference& reference, std::span<const double> zs) {
  constexpr double kOutsideShare = 0.1;
  if (!reference.overall) {
    return std::nullopt;
  }
  std::optional<Deviation> deviation = raw_deviation(reference, zs);
  if (deviation) {
    deviation->centile =
        centile_of_z(reference.overall->deviation.z_of(std::log(deviation->rms_z)));
    deviation->expected_outside = kOutsideShare * deviation->measures;
    deviation->usual_outside =
        std::clamp(reference.overall->outside.residual_at(z_of_centile(95)), kOutsideShare, 1.0) *
        deviation->measures;
  }
  return deviation;
}

std::string why_not_comparable(const Reference& reference, const MeasuredVisit& visit) {
  constexpr double kLeastShareOfLength = 1.0 / 3;
  // In trunk lengths a second. It shifts the small movements by one or two standard deviations.
  constexpr double kNoiseMargin = 0.03;
  if (!visit.age_days) {
    return "The infant's age is unknown, and centiles go by age.";
  }
  if (!reference.covers(*visit.age_days)) {
    return fmt::format(
        "The reference does not cover the age {}. It has enough infants only for {}.",
        format_age(*visit.age_days), reference.describe_ages());
  }
  if (visit.usable_s < kLeastShareOfLength * reference.usable_s) {
    return fmt::format(
        "The recording has {:.0f} s of usable time, and those of the reference about {:.0f} s. So "
        "short a recording scatters more, and would look unusual for that alone.",
        visit.usable_s, reference.usable_s);
  }
  if (visit.low_frame_rate) {
    return "The frame rate is too low for quick movement, so the recording would look unusual for "
           "that alone.";
  }
  const auto [least, most] = reference.noise_speed;
  if (const double noise = noise_speed_in(visit.measures);
      noise > most + kNoiseMargin || noise < least - kNoiseMargin) {
    return fmt::format(
        "The tracking noise has a speed of {:.3f} trunk lengths a second, and the reference's "
        "{:.3f} to {:.3f}, so the recording would look unusual for that alone.",
        noise, least, most);
  }
  return {};
}

ChartPlacement place(std::shared_ptr<const Reference> reference, const PlacedRecording& recording) {
  ChartPlacement placement;
  std::vector<double> values;
  for (const Measure& measure : recording.measures) {
    placement.centiles.push_back({.measure = measure.name});
    values.push_back(measure.value.value_or(kMissing));
  }
  placement.withheld = why_withheld(*reference, recording, values);
  if (placement.withheld.empty()) {
    const int age_days = recording.age_days.value_or(0);
    const std::vector<double> zs = z_scores(*reference, values, age_days);
    for (std::size_t i = 0; i < zs.size(); ++i) {
      Centile& centile = placement.centiles[i];
      const auto& [chart, why_none] = reference->charts[i];
      if (chart && std::isfinite(zs[i])) {
        centile.value = centile_of_z(zs[i]);
        if (const std::optional<ConfidenceInterval>& own = recording.measures[i].interval) {
          centile.interval = {centile_of_z(chart->z_of(own->low, age_days)),
                              centile_of_z(chart->z_of(own->high, age_days))};
        }
      } else if (std::isfinite(values[i])) {
        centile.withheld =
            !chart || !chart->covers(age_days)
                ? (chart ? "Too few of the reference's infants have it at this age." : why_none)
                : why_other_source(measure_catalogue()[i], are_from_video(values),
                                   reference->from_video);
      }
    }
    placement.deviation = deviation_of(*reference, zs);
  }
  placement.reference = std::move(reference);
  return placement;
}

}  // namespace norms
}  // namespace kinfant
