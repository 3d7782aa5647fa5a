#include <algorithm>

#include "cleaning/sightings.h"
#include "core/file_names.h"
#include "core/limits.h"
#include "formats/read_pose_file.h"
#include "kinfant/kinematics.h"
#include "report/page.h"
#include "review/routes/messages.h"
#include "review/routes/routes.h"
#include "screening/model_wording.h"
#include "system/input_file.h"

namespace kinfant::review {
namespace {

using nlohmann::json;

RecordingDetails analysed(const ReviewCall& call) {
  RecordingDetails details = call.app.study.details(call.key());
  if (details.folder.empty()) {
    throw HttpError(HttpStatus::kNotFound, "This recording has not been analysed.");
  }
  return details;
}

json answer_json(const analysis::StoredPrediction& prediction) {
  const std::optional<double> threshold = prediction.threshold;
  const double score = prediction.class_scores.at(prediction.scored_class);
  return {{"score", screening::format_score(score, threshold)},
          {"threshold", threshold ? json(screening::format_score(*threshold, score)) : json()},
          {"calibrated", prediction.calibrated},
          {"scoredClass", prediction.scored_class},
          {"chosenClass", prediction.predicted},
          {"limbWeights", prediction.limb_weights}};
}

json model_json(const analysis::StoredPrediction& prediction) {
  std::vector<std::string> cautions = prediction.notes;
  if (!prediction.withheld.empty()) {
    cautions.insert(cautions.begin(), prediction.withheld);
  }
  return {{"name", prediction.model},
          {"method", prediction.method},
          {"target", prediction.target},
          {"cautions", cautions},
          {"answer", prediction.class_scores.empty() ? json() : answer_json(prediction)}};
}

/// The report holds what its timeline draws, so that nothing is measured here.
json charts_json(const std::filesystem::path& report) {
  json charts = json::parse(report::page_data(system::read_file(report, kMaxPoseFileBytes)));
  if (charts.is_object()) {
    for (const char* unused : {"poses", "anglesDeg", "spectra"}) {
      charts.erase(unused);
    }
  }
  return charts;
}

}  // namespace

HttpReply get_evidence(const ReviewCall& call) {
  const std::filesystem::path folder = analysed(call).folder;
  const analysis::StoredResult result = call.own_result(folder);
  json evidence = {{"charts", charts_json(call.own_file(folder / kReportFileName))},
                   {"usable", json::array()},
                   {"models", json::array()}};
  for (std::size_t i = 0; i < result.measures.size(); ++i) {
    evidence["measures"][measure_catalogue()[i].name] = result.measures[i];
  }
  std::ranges::transform(result.usable, std::back_inserter(evidence["usable"]), stretch_json);
  std::ranges::transform(result.predictions, std::back_inserter(evidence["models"]), model_json);
  return json_reply(evidence);
}

HttpReply get_poses(const ReviewCall& call) {
  const RecordingDetails details = analysed(call);
  const PoseTrack track = cleaning::confident_joints(
      formats::read_pose_file(call.own_file(details.folder / kPosesFileName), {}).track);
  return json_reply(poses_json(track, details.view.mirror));
}

HttpReply get_report(const ReviewCall& call) {
  return {.type = "text/html; charset=utf-8",
          .file = call.own_file(analysed(call).folder / kReportFileName),
          .self_contained = true};
}

}  // namespace kinfant::review
