#include "pipeline/batch/stored_result.h"

#include <algorithm>

#include "core/error.h"
#include "pipeline/analyze.h"
#include "study/json_file.h"

namespace kinfant {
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
                              .note = text_in(entry, "withheld"),
                              .trained_on_simulated = entry.at("trained_on_simulated"),
                              .in_sample = entry.at("in_sample")};
  const json& scores = entry.at("class_scores");
  for (const auto& score : scores.items()) {
    prediction.class_scores[score.key()] = number_in(scores, score.key());
  }
  for (const json& note : entry.at("notes")) {
    prediction.note += (prediction.note.empty() ? "" : " ") + note.get<std::string>();
  }
  return prediction;
}

StoredResult result_from(const json& file) {
  const json& provenance = file.at("provenance");
  StoredResult result{.assessable = file.at("assessable"),
                      .simulated = file.at("simulated"),
                      .duration_s = file.at("duration_s"),
                      .usable_s = file.at("usable_s"),
                      .input_sha256 = provenance.at("input_sha256"),
                      .tracker = text_in(provenance, "tracker"),
                      .weights_sha256 = text_in(provenance, "weights_sha256")};
  for (const json& finding : file.at("findings")) {
    if (std::ranges::count(result.findings, text_in(finding, "code"), &Finding::code) == 0) {
      result.findings.push_back({.code = finding.at("code"), .message = finding.at("message")});
    }
  }
  const json& measures = file.at("measures");
  for (const MeasureInfo& measure : measure_catalogue()) {
    result.measures.push_back(number_in(measures, measure.name));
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
    return result_from(read_json_file(folder / kResultFileName));
  } catch (const InputError&) {
    return std::nullopt;
  } catch (const json::exception&) {
    return std::nullopt;
  }
}

}  // namespace kinfant
