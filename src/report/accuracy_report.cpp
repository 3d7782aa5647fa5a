#include "report/accuracy_report.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "embedded/accuracy.css.h"
#include "embedded/accuracy.html.h"
#include "embedded/accuracy.js.h"
#include "embedded/dom.js.h"
#include "embedded/plot.js.h"
#include "embedded/plots.css.h"
#include "embedded/provenance.html.h"
#include "embedded/time.js.h"
#include "report/page.h"
#include "report/thinning.h"
#include "report/wording.h"

namespace kinfant::report {
namespace {

using nlohmann::json;

constexpr int kMaxPlottedPoses = 3000;

std::string number(double value, int decimals, std::string_view unit = "") {
  return std::isfinite(value) ? fmt::format("{:.{}f}{}", value, decimals, unit) : "–";
}

/// Rounded down, so that 100% means all.
std::string floored_percent(double share) {
  return number(std::floor(1000 * share + 1e-9) / 10, 1, "%");
}

json joint_row(const JointError& error) {
  return {{"name", label_of(error.name)},
          {"labelled", error.labelled},
          {"coverage", floored_percent(error.coverage)},
          {"trunks", number(error.mean_trunks, 3)},
          {"px", number(error.mean_px, 1)},
          {"mm", number(error.mean_mm, 1)},
          {"pck", floored_percent(error.pck)}};
}

json joint_rows(const std::vector<JointError>& errors) {
  json rows = json::array();
  std::ranges::transform(errors, std::back_inserter(rows), joint_row);
  return rows;
}

json angle_row(const AngleError& error) {
  return {{"name", label_of(error.name)},
          {"labelled", error.labelled},
          {"coverage", floored_percent(error.coverage)},
          {"mean", number(error.mean_deg, 1, "°")},
          {"right", floored_percent(error.share_right)}};
}

json limit_rows(const Accuracy& accuracy) {
  json rows = json::array();
  const auto add = [&rows](const std::vector<SharesWithin>& curve, double limit, const char* unit) {
    const auto shares = std::ranges::find(curve, limit, &SharesWithin::limit);
    if (shares != curve.end()) {
      rows.push_back({{"limit", fmt::format("{} {}", limit, unit)},
                      {"poses", floored_percent(shares->poses)},
                      {"joints", floored_percent(shares->joints)}});
    }
  };
  for (const double limit : {0.05, 0.1, kPckThreshold, 0.3, 0.5}) {
    add(accuracy.within_trunks, limit, "trunks");
  }
  for (const double limit : {30, 50}) {  // The paper's.
    add(accuracy.within_mm, limit, "mm");
  }
  return rows;
}

std::vector<ProvenanceFact> provenance_facts(const TrackerScore& score) {
  const Provenance& provenance = score.provenance;
  const TrackerIdentity& tracker = provenance.tracker;
  std::vector<ProvenanceFact> facts = {
      {"Input", provenance.input_name},
      {"Labels", score.truth_name},
      {"Their origin", score.truth_origin},
      {"Tracker", tracker.name},
      {"Tracker revision", tracker.revision > 0 ? std::to_string(tracker.revision) : ""},
      {"Weights SHA-256", tracker.weights_sha256}};
  for (const Setting& setting : provenance.settings) {
    facts.push_back({label_of(setting.name), format_setting_value(setting)});
  }
  return facts;
}

json page_text(const TrackerScore& score) {
  const Accuracy& accuracy = score.accuracy;
  json angles = json::array();
  for (const AngleComparison& angle : accuracy.angles) {
    angles.push_back(angle_row(angle.error));
  }
  const auto at_threshold =
      std::ranges::find(accuracy.within_trunks, kPckThreshold, &SharesWithin::limit);
  return {{"tracker", score.provenance.tracker.name},
          {"labels", score.truth_name},
          {"simulated", score.simulated},
          {"model_labelled", score.model_labelled},
          {"origin", score.truth_origin},
          {"truth", score.model_labelled ? "model-labelled" : "true"},
          {"over_time", score.over_time},
          {"pose", score.over_time ? "frame" : "image"},
          {"point", accuracy.of_parts ? "part" : "joint"},
          {"poses", accuracy.poses},
          {"skipped", accuracy.poses_skipped},
          {"thinned", accuracy.poses > kMaxPlottedPoses},
          {"in_mm", !accuracy.within_mm.empty()},
          {"threshold", fmt::to_string(kPckThreshold)},
          {"tolerance", number(kAngleToleranceDeg, 0, "°")},
          {"overall", joint_row(accuracy.overall)},
          {"worst_case", floored_percent(at_threshold->poses)},
          {"joints", joint_rows(accuracy.by_joint)},
          {"other_joints", joint_rows(accuracy.by_other_joint)},
          {"limits", limit_rows(accuracy)},
          {"all_angles", angle_row(accuracy.all_angles)},
          {"angles", std::move(angles)},
          {"from_neck", accuracy.angles_from_neck},
          {"provenance", provenance_text(provenance_facts(score), score.provenance.version)}};
}

json plot_data(const TrackerScore& score) {
  const Accuracy& accuracy = score.accuracy;
  const std::vector<int> plotted = thin_frames(accuracy.times_s, kMaxPlottedPoses, {});
  const auto picked = [&plotted](const std::vector<double>& values, int decimals) {
    json kept = json::array();
    for (const int pose : plotted) {
      kept.push_back(to_decimals(values[pose], decimals));
    }
    return kept;
  };
  json data = {{"timesS", score.over_time ? picked(accuracy.times_s, 3) : json()},
               {"curve", json::array()},
               {"angles", json::array()}};
  for (const SharesWithin& shares : accuracy.within_trunks) {
    data["curve"].push_back(
        {{"limit", shares.limit}, {"poses", shares.poses}, {"joints", shares.joints}});
  }
  for (const AngleComparison& angle : accuracy.angles) {
    data["angles"].push_back(
        {{"label", label_of(angle.error.name)},
         {"summary", fmt::format("off by {}, {} found", number(angle.error.mean_deg, 1, "°"),
                                 floored_percent(angle.error.coverage))},
         {"trueDeg", picked(angle.true_deg, 1)},
         {"estimatedDeg", picked(angle.estimated_deg, 1)}});
  }
  return data;
}

}  // namespace

std::string accuracy_report(const TrackerScore& score) {
  using namespace embedded;
  return render_page({.title = std::string(kAccuracyTitle),
                      .kind = "Tracker accuracy",
                      .sections = {kAccuracyHtml, kProvenanceHtml},
                      .styles = {kPlotsCss, kAccuracyCss},
                      .scripts = {kDomJs, kPlotJs, kTimeJs, kAccuracyJs}},
                     page_text(score), plot_data(score));
}

}  // namespace kinfant::report
