#include "commands/score_file.h"

#include <nlohmann/json.hpp>

namespace kinfant::commands {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kScoreFormat = 1;

Json joint_json(const JointError& error) {
  return {{"labelled", error.labelled},      {"coverage", error.coverage},
          {"mean_error", error.mean_trunks}, {"mean_error_px", error.mean_px},
          {"mean_error_mm", error.mean_mm},  {"pck", error.pck}};
}

Json angle_json(const AngleError& error) {
  return {{"labelled", error.labelled},
          {"coverage", error.coverage},
          {"mean_error_deg", error.mean_deg},
          {"within_5_deg", error.share_right}};
}

Json curve_json(const std::vector<SharesWithin>& curve) {
  Json points;
  for (const SharesWithin& shares : curve) {
    points.push_back({{"limit", shares.limit}, {"share", shares.poses}, {"pck", shares.joints}});
  }
  return points;
}

Json provenance_json(const report::TrackerScore& score) {
  const Provenance& provenance = score.provenance;
  const TrackerIdentity& tracker = provenance.tracker;
  Json file = {{"version", provenance.version},
               {"tracker", tracker.name},
               {"tracker_revision", tracker.revision > 0 ? Json(tracker.revision) : Json()},
               {"pose_model", nullptr},
               {"family", nullptr},
               {"weights_sha256", tracker.weights_sha256}};
  for (const Setting& setting : provenance.settings) {
    const std::string key = setting.name == "pose_family" ? "family" : setting.name;
    std::visit([&](const auto& value) { file[key] = value; }, setting.value);
  }
  return file;
}

}  // namespace

std::string to_score_json(const report::TrackerScore& score) {
  const Accuracy& accuracy = score.accuracy;
  Json file = {{"format", kScoreFormat},
               {"pck", accuracy.overall.pck},
               {"median_error", accuracy.median_error},
               {"coverage", accuracy.overall.coverage},
               {"mean_error", accuracy.overall.mean_trunks},
               {"mean_error_px", accuracy.overall.mean_px},
               {"mean_error_mm", accuracy.overall.mean_mm},
               {"mean_angle_error_deg", accuracy.all_angles.mean_deg},
               {"angle_coverage", accuracy.all_angles.coverage},
               {"confident_share", accuracy.confident_share},
               {"confident_pck", accuracy.confident_pck},
               {"images", accuracy.poses},
               {"images_skipped", accuracy.poses_skipped},
               {"joints", accuracy.overall.labelled},
               {"simulated", score.simulated},
               {"labels", score.truth_origin}};
  for (const JointError& error : accuracy.by_joint) {
    file["pck_by_joint"][error.name] = error.pck;
    file["by_joint"][error.name] = joint_json(error);
  }
  for (const JointError& error : accuracy.by_other_joint) {
    file["by_joint"][error.name] = joint_json(error);
  }
  file["by_angle"] = Json::object();
  for (const AngleComparison& angle : accuracy.angles) {
    file["by_angle"][angle.error.name] = angle_json(angle.error);
  }
  file["shoulder_angle_from"] = accuracy.angles_from_neck ? "neck" : "shoulders";
  file["worst_case"] = curve_json(accuracy.within_trunks);
  file["worst_case_mm"] = curve_json(accuracy.within_mm);
  file["provenance"] = provenance_json(score);
  return file.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace kinfant::commands
