#include "analysis/result_file.h"

#include <nlohmann/json.hpp>

#include <cmath>

#include "analysis/finding_json.h"
#include "core/version.h"
#include "norms/reference.h"

namespace kinfant::analysis {
namespace {

using Json = nlohmann::ordered_json;

/// To the microsecond, so that sums of frame times read as 10 and not as 9.999999999999998.
double tidy_time(double time_s) { return std::round(time_s * 1e6) / 1e6; }

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json stretch_json(Stretch stretch) {
  return {{"start_s", tidy_time(stretch.start_s)}, {"end_s", tidy_time(stretch.end_s)}};
}

Json stretches_json(const std::vector<Stretch>& stretches) {
  Json list = Json::array();
  for (const Stretch stretch : stretches) {
    list.push_back(stretch_json(stretch));
  }
  return list;
}

std::vector<Finding> with_tidy_times(std::vector<Finding> findings) {
  for (Finding& finding : findings) {
    if (std::optional<Stretch>& stretch = finding.stretch) {
      stretch = Stretch{tidy_time(stretch->start_s), tidy_time(stretch->end_s)};
    }
  }
  return findings;
}

Json measures_json(const std::vector<Measure>& measures) {
  Json named = Json::object();
  for (const Measure& measure : measures) {
    named[measure.name] = measure.value;
  }
  return named;
}

Json interval_json(const std::optional<ConfidenceInterval>& interval) {
  return interval ? Json{{"low", interval->low}, {"high", interval->high}} : Json();
}

Json intervals_json(const std::vector<Measure>& measures) {
  Json named = Json::object();
  for (const Measure& measure : measures) {
    named[measure.name] = interval_json(measure.interval);
  }
  return named;
}

/// As columns, with a value for each window.
Json small_movements_json(const SmallMovements& small) {
  Json columns = {{"start_s", Json::array()}, {"end_s", Json::array()}};
  for (const Stretch window : small.windows) {
    columns["start_s"].push_back(tidy_time(window.start_s));
    columns["end_s"].push_back(tidy_time(window.end_s));
  }
  for (Series region : small.variety) {
    for (double& value : region.values) {
      value = std::round(value * 1000) / 1000;
    }
    columns[region.name] = region.values;
  }
  return columns;
}

void add_placement(Json& file, const ChartPlacement& placement) {
  const Reference& reference = *placement.reference;
  Json about = {{"file", reference.file_name},
                {"sha256", reference.sha256},
                {"infants", reference.infants},
                {"withheld", or_null(placement.withheld)},
                {"deviation", nullptr},
                {"centile_intervals", Json::object()},
                {"without_centile", Json::object()}};
  if (const std::optional<Deviation>& deviation = placement.deviation) {
    about["deviation"] = {{"rms_z", deviation->rms_z},
                          {"centile", deviation->centile},
                          {"measures", deviation->measures},
                          {"outside", deviation->outside},
                          {"expected_outside", deviation->expected_outside},
                          {"usual_outside", deviation->usual_outside}};
  }
  for (const Centile& centile : placement.centiles) {
    file["centiles"][centile.measure] = centile.value;
    if (centile.value) {
      about["centile_intervals"][centile.measure] = interval_json(centile.interval);
    } else if (!centile.withheld.empty()) {
      about["without_centile"][centile.measure] = centile.withheld;
    }
  }
  file["reference"] = std::move(about);
}

/// Null if the method has none.
Json attention_json(const Attention& attention) {
  if (attention.joints.empty() && attention.moments.empty()) {
    return nullptr;
  }
  Json file = {{"joints", Json::object()}, {"bands", Json::array()}, {"moments", Json::array()}};
  for (const JointAttention& joint : attention.joints) {
    file["joints"][joint_name(joint.joint)] = {{"weight", joint.weight},
                                               {"band_weights", joint.band_weights}};
  }
  for (const AttentionBand band : attention.bands) {
    file["bands"].push_back({{"low_hz", band.low_hz}, {"high_hz", band.high_hz}});
  }
  for (const auto& [stretch, weight] : attention.moments) {
    file["moments"].push_back(stretch_json(stretch));
    file["moments"].back()["weight"] = weight;
  }
  return file;
}

Json answer_json(const ModelCard& card, const ModelScore& answer) {
  Json file = {{"score", answer.score()},
               {"class", card.classes[answer.chosen_class].name},
               {"scored_class", card.classes[answer.scored_class].name},
               {"threshold", answer.threshold},
               {"attention", attention_json(answer.attention)},
               {"windows", Json::array()}};
  for (std::size_t i = 0; i < card.classes.size(); ++i) {
    file["class_scores"][card.classes[i].name] = answer.class_scores[i];
  }
  for (std::size_t i = 0; i < answer.limb_weights.size(); ++i) {
    file["limb_weights"][kLimbs[i].name] = answer.limb_weights[i];
  }
  for (const auto& [stretch, score] : answer.windows) {
    file["windows"].push_back(stretch_json(stretch));
    file["windows"].back()["score"] = score;
  }
  return file;
}

/// The same keys whether or not the score is withheld.
Json prediction_json(const ModelOutput& output) {
  Json file = {{"method", output.card.method},
               {"model", output.file_name},
               {"model_sha256", output.sha256},
               {"trained_on_simulated", output.card.simulated},
               {"in_sample", output.in_sample},
               {"same_answer",
                output.same_answer ? Json(output.card.classes[*output.same_answer].name) : Json()},
               {"target", output.card.target},
               {"score", nullptr},
               {"class", nullptr},
               {"scored_class", nullptr},
               {"calibrated", output.card.decision.calibration.has_value()},
               {"threshold", nullptr},
               {"withheld", or_null(output.withheld)},
               {"notes", output.notes},
               {"class_scores", nullptr},
               {"limb_weights", nullptr},
               {"attention", nullptr},
               {"windows", Json::array()}};
  if (output.answer) {
    file.update(answer_json(output.card, *output.answer));
  }
  return file;
}

Json provenance_json(const Provenance& provenance) {
  Json settings = Json::object();
  for (const Setting& setting : provenance.settings) {
    std::visit([&](const auto& value) { settings[setting.name] = value; }, setting.value);
  }
  Json file;
  file["version"] = provenance.version;
  file["analysis_revision"] = kAnalysisRevision;
  file["input_name"] = provenance.input_name;
  file["input_sha256"] = provenance.input_sha256;
  file["tracker"] = or_null(provenance.tracker.name);
  file["tracker_revision"] =
      provenance.tracker.revision > 0 ? Json(provenance.tracker.revision) : Json();
  file["weights_sha256"] = or_null(provenance.tracker.weights_sha256);
  file["settings"] = std::move(settings);
  return file;
}

}  // namespace

std::string to_result_json(const AnalysisResult& result) {
  Json file;
  file["format"] = kResultFormat;
  file["assessable"] = result.assessable;
  file["simulated"] = result.simulated;
  file["age_days"] = result.age_days;
  file["frames"] = result.frames;
  file["corrections"] = result.corrections;
  file["duration_s"] = tidy_time(result.duration_s);
  file["usable_s"] = tidy_time(result.usable_s);
  file["findings"] = findings_json<Json>(with_tidy_times(result.findings));
  file["usable_stretches"] = stretches_json(result.usable);
  file["active_stretches"] = stretches_json(result.active_stretches);
  file["coverage"] = Json::object();
  for (const auto& [joint, share] : result.coverage) {
    file["coverage"][joint] = std::round(share * 1e6) / 1e6;
  }
  file["measures"] = measures_json(result.measures);
  file["intervals"] = intervals_json(result.measures);
  if (result.placement) {
    add_placement(file, *result.placement);
  }
  file["small_movements"] = small_movements_json(
      result.movement ? result.movement->kinematics.small_movements : SmallMovements());
  file["predictions"] = Json::array();
  for (const ModelOutput& output : result.models) {
    if (result.assessable) {
      file["predictions"].push_back(prediction_json(output));
    }
  }
  file["provenance"] = provenance_json(result.provenance);
  return file.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace kinfant::analysis
