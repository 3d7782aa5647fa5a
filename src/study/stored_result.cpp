#include "study/stored_result.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/finding_json.h"
#include "analysis/lost_time.h"
#include "cohort/label.h"
#include "core/error.h"
#include "core/file_names.h"
#include "formats/tracker_json.h"
#include "kinematics/kinematics.h"
#include "study/json_file.h"

namespace kinfant::study {
namespace fs = std::filesystem;
namespace {

using nlohmann::json;

double number_in(const json& object, const std::string& key) {
  const auto found = object.find(key);
  return found != object.end() && found->is_number() ? found->get<double>() : kMissing;
}

std::string text_in(const json& object, const std::string& key) {
  const auto found = object.find(key);
  return found != object.end() && found->is_string() ? found->get<std::string>() : "";
}

StoredPrediction prediction_from(const json& entry) {
  StoredPrediction prediction{.method = entry.at("method"),
                              .target = text_in(entry, "target"),
                              .scored_class = text_in(entry, "scored_class"),
                              .predicted = text_in(entry, "class"),
                              .trained_on_simulated = entry.at("trained_on_simulated"),
                              .in_sample = entry.at("in_sample")};
  const json& scores = entry.at("class_scores");
  for (const auto& score : scores.items()) {
    prediction.class_scores[score.key()] = number_in(scores, score.key());
  }
  std::vector<std::string> notes = entry.at("notes");
  notes.push_back(text_in(entry, "withheld"));  // Last, since it may end with a command.
  std::erase(notes, "");
  prediction.note = fmt::to_string(fmt::join(notes, " "));
  return prediction;
}

cohort::RecordingView view_from_settings(const json& settings) {
  const auto number = [&settings](const char* key) {
    return none_if_null<double>(settings.value(key, json()));
  };
  cohort::RecordingView view{.rotate_deg = number("rotate_deg"),
                             .mirror = settings.value("mirror", false),
                             .start_s = number("start_s"),
                             .end_s = number("end_s")};
  const std::string subject = text_in(settings, "subject");
  if (const std::size_t comma = subject.find(','); comma != std::string::npos) {
    view.subject = Point{cohort::label_number(subject.substr(0, comma)).value_or(kMissing),
                         cohort::label_number(subject.substr(comma + 1)).value_or(kMissing)};
  }
  return view;
}

StoredResult result_from(const json& file) {
  const json& provenance = file.at("provenance");
  const json& settings = provenance.at("settings");
  StoredResult result{.assessable = file.at("assessable"),
                      .simulated = file.at("simulated"),
                      .duration_s = file.at("duration_s"),
                      .usable_s = file.at("usable_s"),
                      .input_sha256 = provenance.at("input_sha256"),
                      .tracker = formats::tracker_from_json(provenance, file.at("simulated")),
                      .analysis_revision = provenance.value("analysis_revision", 1),
                      .input_name = text_in(provenance, "input_name"),
                      .is_video = text_in(settings, "input_format") == "video",
                      .min_usable_s = number_in(settings, "min_usable_s"),
                      .view = view_from_settings(settings)};
  std::vector<Finding> findings = analysis::findings_from(file.at("findings"));
  if (!result.assessable) {
    std::vector<Stretch> usable;
    for (const json& stretch : file.at("usable_stretches")) {
      usable.push_back({stretch.at("start_s"), stretch.at("end_s")});
    }
    result.cause =
        analysis::deciding_cause({findings, usable, result.duration_s, result.min_usable_s});
  }
  for (Finding& finding : findings) {
    if (std::ranges::count(result.findings, finding.code, &Finding::code) == 0) {
      result.findings.push_back(std::move(finding));
    }
  }
  const json& measures = file.at("measures");
  for (const MeasureInfo& measure : measure_catalogue()) {
    result.measures.push_back(number_in(measures, measure.name));
  }
  const json coverage = file.value("coverage", json::object());
  for (const Joint joint : kLimbJoints) {
    result.coverage.push_back(number_in(coverage, std::string(joint_name(joint))));
  }
  for (const json& prediction : file.at("predictions")) {
    result.predictions.push_back(prediction_from(prediction));
  }
  return result;
}

}  // namespace

std::optional<StoredResult> read_stored_result(const fs::path& folder) {
  if (!fs::exists(folder / kPosesFileName) || !fs::exists(folder / kReportFileName)) {
    return std::nullopt;
  }
  try {
    StoredResult result = result_from(read_json_file(folder / kResultFileName));
    if (fs::exists(folder / kUnmarkedFileName)) {
      const json file = read_json_file(folder / kUnmarkedFileName);
      result.unmarked = {.assessable = file.at("assessable"),
                         .usable_s = file.at("usable_s"),
                         .findings = analysis::findings_from(file.at("findings")),
                         .cause = text_in(file, "cause")};
    }
    return result;
  } catch (const InputError&) {
    return std::nullopt;
  } catch (const json::exception&) {
    return std::nullopt;
  }
}

void write_unmarked_result(const fs::path& folder, const UnmarkedResult& unmarked) {
  json active = json::array();
  for (const auto [start_s, end_s] : unmarked.active_stretches) {
    active.push_back({{"start_s", start_s}, {"end_s", end_s}});
  }
  write_json_file(folder / kUnmarkedFileName,
                  {{"assessable", unmarked.assessable},
                   {"usable_s", unmarked.usable_s},
                   {"findings", analysis::findings_json<json>(unmarked.findings)},
                   {"cause", unmarked.cause},
                   {"active_stretches", active}});
}

}  // namespace kinfant::study
