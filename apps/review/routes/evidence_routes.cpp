#include "analysis/analyze_file.h"
#include "cleaning/sightings.h"
#include "core/limits.h"
#include "formats/read_pose_file.h"
#include "report/page.h"
#include "report/thinning.h"
#include "review/routes/messages.h"
#include "review/routes/routes.h"
#include "screening/model_wording.h"
#include "study/json_file.h"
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

json cautions_of(const json& prediction) {
  json cautions = prediction.at("notes");
  if (!prediction.at("withheld").is_null()) {
    cautions.insert(cautions.begin(), prediction.at("withheld"));
  }
  return cautions;
}

json answer_json(const json& prediction) {
  const std::optional<double> threshold = optional_number(prediction.at("threshold"));
  const double score = prediction.at("score");
  return {{"score", screening::format_score(score, threshold)},
          {"threshold", threshold ? json(screening::format_score(*threshold, score)) : json()},
          {"calibrated", prediction.at("calibrated")},
          {"scoredClass", prediction.at("scored_class")},
          {"chosenClass", prediction.at("class")},
          {"limbWeights", prediction.at("limb_weights")}};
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

json joint_json(const PoseTrack& track, int index) {
  std::vector<double> xs(track.frame_count());
  std::vector<double> ys = xs;
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    xs[frame] = report::to_decimals(track.at(frame, index).x, 1);
    ys[frame] = report::to_decimals(track.at(frame, index).y, 1);
  }
  return {{"name", track.skeleton().names()[index]}, {"x", xs}, {"y", ys}};
}

}  // namespace

HttpReply get_evidence(const ReviewCall& call) {
  const std::filesystem::path folder = analysed(call).folder;
  const json result = study::read_json_file(call.own_file(folder / kResultFileName));
  json evidence = {{"measures", result.at("measures")},
                   {"charts", charts_json(call.own_file(folder / kReportFileName))},
                   {"usable", json::array()},
                   {"models", json::array()}};
  for (const json& stretch : result.at("usable_stretches")) {
    evidence["usable"].push_back(stretch_json(stretch));
  }
  for (const json& prediction : result.at("predictions")) {
    evidence["models"].push_back(
        {{"name", prediction.at("model")},
         {"method", prediction.at("method")},
         {"target", prediction.at("target")},
         {"cautions", cautions_of(prediction)},
         {"answer", prediction.at("score").is_null() ? json() : answer_json(prediction)}});
  }
  return json_reply(evidence);
}

HttpReply get_poses(const ReviewCall& call) {
  const RecordingDetails details = analysed(call);
  const PoseTrack track = cleaning::confident_joints(
      formats::read_pose_file(call.own_file(details.folder / kPosesFileName), {}).track);
  json poses = {{"timesS", track.times_s()},
                {"mirrored", details.view.mirror},
                {"bones", track.skeleton().bones()}};
  for (int index = 0; index < track.skeleton().size(); ++index) {
    poses["joints"].push_back(joint_json(track, index));
  }
  return json_reply(poses);
}

HttpReply get_report(const ReviewCall& call) {
  return {.type = "text/html; charset=utf-8",
          .file = call.own_file(analysed(call).folder / kReportFileName),
          .self_contained = true};
}

}  // namespace kinfant::review
