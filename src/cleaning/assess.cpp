#include "cleaning/assess.h"

#include <algorithm>

#include "cleaning/examine_joints.h"
#include "cleaning/examine_segments.h"
#include "cleaning/filled_gaps.h"
#include "cleaning/screening.h"
#include "cleaning/sightings.h"
#include "cleaning/usable_time.h"
#include "cleaning/wording.h"
#include "core/body_segments.h"
#include "motion/noise_floor.h"

namespace kinfant::cleaning {
namespace {

UsableTimeOptions timing_for(const PoseTrack& seen, double rate_hz, const AssessOptions& options) {
  UsableTimeOptions timing{.rate_hz = rate_hz,
                           .step_s = seen.median_step_s(),
                           .min_stretch_s = std::min(motion::kMinSpectrumS, options.min_usable_s)};
  for (const Finding& finding : options.earlier_findings) {
    if (finding.stretch) {
      timing.left_out.push_back({Fault::kEarlier, *finding.stretch});
    }
  }
  return timing;
}

Assessment examine_or_refuse(PoseTrack seen, const AssessOptions& options) {
  const double rate_hz = frame_rate_of(seen).typical_hz;
  const bool repeats =
      std::ranges::count(options.earlier_findings, kRepeatedFramesCode, &Finding::code) > 0;
  const double frames_hz = repeats ? rate_hz : 1 / seen.median_step_s();
  if (rate_hz >= kMinRateHz) {
    UsableTimeOptions timing = timing_for(seen, rate_hz, options);
    Assessment result =
        has_segments_only(seen.skeleton())
            ? examine_segments(std::move(seen), std::move(timing))
            : examine_joints(std::move(seen), std::move(timing), options.picture_size);
    if (rate_hz < kGoodRateHz) {
      result.findings.push_back(low_frame_rate(rate_hz, frames_hz, true));
    }
    return result;
  }
  // A few stray detections in a video with frames enough are no infant, not a slow video.
  const auto sightings =
      numeric::runs_where(seen.frame_count(), [&](int f) { return infant_seen(seen, f); });
  const bool regular = frames_hz < kMinRateHz || std::ssize(sightings) > seen.duration_s();
  std::vector<Finding> findings;
  if (std::isfinite(rate_hz) && regular) {
    findings.push_back(low_frame_rate(rate_hz, frames_hz, false));
  } else if (sightings.empty() || seen.frame_count() > 1) {
    findings.push_back(never_seen());
  }
  return {.trusted = only_during(std::move(seen), {}), .findings = std::move(findings)};
}

}  // namespace

Assessment assess_track(const PoseTrack& raw, const AssessOptions& options) {
  auto [seen, filled] = without_filled_gaps(confident_joints(raw));
  Assessment result = examine_or_refuse(std::move(seen), options);
  result.usable_s = total_duration_s(result.usable);
  constexpr double kRoundingS = 0.002;
  const auto enough = [&](double time_s) { return time_s + kRoundingS >= options.min_usable_s; };
  result.assessable = !result.usable.empty() && enough(result.usable_s);

  // Where nothing is usable for another reason, a longer recording would not have helped.
  const bool length_matters = !result.usable.empty() || !enough(raw.duration_s());
  if (!result.assessable && (length_matters || result.findings.empty())) {
    result.findings.push_back(too_short(result.usable_s, raw.duration_s(), options.min_usable_s));
  }
  if (filled.any()) {
    result.findings.push_back(filled_gaps(filled));
  }
  result.findings.insert(result.findings.begin(), options.earlier_findings.begin(),
                         options.earlier_findings.end());
  std::ranges::stable_sort(result.findings, {}, [](const Finding& finding) {
    return finding.stretch ? std::optional(finding.stretch->start_s) : std::nullopt;
  });
  return result;
}

}  // namespace kinfant::cleaning
