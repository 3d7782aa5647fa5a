#include "report/recording_report.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

#include "core/age.h"
#include "core/body_segments.h"
#include "embedded/report_files.h"
#include "report/chart_data.h"
#include "report/measure_tables.h"
#include "report/model_section.h"
#include "report/page.h"
#include "report/provenance_section.h"
#include "report/wording.h"

namespace kinfant::report {
namespace {

using nlohmann::json;

// More would push the rest of a long recording's page out of sight.
constexpr std::size_t kMaxFindingsPerCode = 9;

json time_text(Stretch stretch) {
  return {{"start_s", stretch.start_s},
          {"label",
           fmt::format("{} – {}", format_clock(stretch.start_s), format_clock(stretch.end_s))}};
}

/// A message ends in advice, which is given only once for a run of findings that share it.
std::string without_repeated_advice(const std::string& message, const std::string& next) {
  const std::size_t advice = message.rfind(". ");
  const bool repeated = advice != std::string::npos && next.ends_with(message.substr(advice));
  return repeated ? message.substr(0, advice + 1) : message;
}

/// Grouped by code, in the order in which the codes first occur.
json findings_text(const std::vector<Finding>& findings) {
  json groups = json::array();
  std::set<std::string> done;
  for (const Finding& first : findings) {
    if (!done.insert(first.code).second) {
      continue;
    }
    std::vector<Finding> alike;
    std::ranges::copy_if(findings, std::back_inserter(alike),
                         [&](const Finding& finding) { return finding.code == first.code; });
    const std::size_t listed = std::min(alike.size(), kMaxFindingsPerCode);
    json items;
    for (std::size_t i = 0; i < listed; ++i) {
      const std::string next = i + 1 < listed ? alike[i + 1].message : "";
      items.push_back({{"message", without_repeated_advice(alike[i].message, next)},
                       {"time", alike[i].stretch ? time_text(*alike[i].stretch) : json()}});
    }
    groups.push_back({{"label", finding_label(first.code)},
                      {"items", items},
                      {"unlisted", alike.size() - listed}});
  }
  return groups;
}

std::vector<ProvenanceFact> provenance_facts(const AnalysisResult& result) {
  const Provenance& provenance = result.provenance;
  const TrackerIdentity& tracker = provenance.tracker;
  std::string settings;
  for (const Setting& setting : provenance.settings) {
    settings += fmt::format("{}{} = {}", settings.empty() ? "" : "; ", setting.name,
                            format_setting_value(setting));
  }
  return {{"Input", fmt::format("{}, {} frames", provenance.input_name, result.frames)},
          {"Input SHA-256", provenance.input_sha256},
          {"Tracker", tracker.name.empty() ? "Not named in the file" : tracker.name},
          {"Tracker revision", tracker.revision > 0 ? std::to_string(tracker.revision) : ""},
          {"Weights SHA-256", tracker.weights_sha256},
          {"Settings", settings}};
}

json verdict_text(const AnalysisResult& result) {
  json text;
  text["name"] = result.provenance.input_name;
  text["simulated"] = result.simulated;
  text["assessable"] = result.assessable;
  text["age"] = result.age_days ? describe_age(*result.age_days) : "";
  text["duration_s"] = result.duration_s;
  text["duration"] = format_duration(result.duration_s);
  text["usable"] = format_duration(result.usable_s);
  text["min_usable"] = format_duration(result.min_usable_s);
  text["usable_stretches"] = json::array();
  for (const Stretch stretch : result.usable) {
    text["usable_stretches"].push_back(
        {{"start_s", stretch.start_s}, {"duration_s", stretch.duration_s()}});
  }
  text["findings"] = findings_text(result.findings);
  return text;
}

}  // namespace

std::string recording_report(const AnalysisResult& result) {
  const std::optional<MeasuredMovement>& movement = result.movement;
  using namespace embedded;
  Page page{.title = fmt::format("{}{} – Kinfant", result.simulated ? "Simulated: " : "",
                                 result.provenance.input_name),
            .kind = "Movement report",
            .styles = {kPlotsCss, kVerdictCss, kModelsCss},
            .scripts = {kRunningTitleJs}};
  json text = verdict_text(result);
  text["provenance"] = provenance_text(provenance_facts(result), result.provenance.version);
  text["models"] = models_text(result.models);
  if (!movement) {
    page.sections = {kVerdictHtml, kAdviceHtml, kModelsHtml, kProvenanceHtml};
    return render_page(page, std::move(text), nullptr);
  }
  text["active"] = json::array();
  for (const Stretch stretch : result.active_stretches) {
    text["active"].push_back(time_text(stretch));
  }
  text["measure_groups"] = measure_tables(result.measures);
  const bool parts = has_segments_only(movement->body.skeleton());
  text["coverage"] = coverage_rows(result.coverage, parts);
  text["has_joints"] = !parts;
  page.sections = {kVerdictHtml, kModelsHtml, kChartsHtml, parts ? kPartsHtml : kMeasuresHtml,
                   kProvenanceHtml};
  page.styles.insert(page.styles.end(), {kMovementCss, kMeasuresCss, kAttentionCss});
  page.scripts.insert(page.scripts.end(),
                      {kDataJs, kDomJs, kTimeJs, kPlotJs, kPlayheadJs, kControlsJs, kSkeletonJs,
                       kModelsJs, kAttentionJs, kTimelineJs, kAnglesJs, kSpectraJs, kRecordingJs});
  json data = chart_data(result, movement->body, movement->kinematics);
  data["models"] = models_data(result.models);
  return render_page(page, std::move(text), data);
}

}  // namespace kinfant::report
