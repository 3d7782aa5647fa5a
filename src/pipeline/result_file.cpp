#include "pipeline/result_file.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace kinfant {
namespace {

using Json = nlohmann::ordered_json;

/// To the microsecond, so that sums of frame times read as 10 and not as 9.999999999999998.
double tidy_time(double time_s) { return std::round(time_s * 1e6) / 1e6; }

template <typename Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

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

Json findings_json(const std::vector<Finding>& findings) {
  Json list = Json::array();
  for (const Finding& finding : findings) {
    list.push_back({{"code", finding.code}, {"message", finding.message}});
    if (finding.stretch) {
      list.back().update(stretch_json(*finding.stretch));
    }
  }
  return list;
}

Json measures_json(const std::vector<Measure>& measures) {
  Json named = Json::object();
  for (const Measure& measure : measures) {
    named[measure.name] = or_null(measure.value);
  }
  return named;
}

Json provenance_json(const Provenance& provenance) {
  Json settings = Json::object();
  for (const Setting& setting : provenance.settings) {
    std::visit([&](const auto& value) { settings[setting.name] = value; }, setting.value);
  }
  Json file;
  file["version"] = provenance.version;
  file["input_name"] = provenance.input_name;
  file["input_sha256"] = provenance.input_sha256;
  file["tracker"] = or_null(provenance.tracker);
  file["weights_sha256"] = or_null(provenance.weights_sha256);
  file["settings"] = std::move(settings);
  return file;
}

}  // namespace

std::string to_result_json(const AnalysisResult& result) {
  Json file;
  file["format"] = kResultFormat;
  file["assessable"] = result.assessable;
  file["simulated"] = result.simulated;
  file["age_days"] = or_null(result.age_days);
  file["frames"] = result.frames;
  file["duration_s"] = tidy_time(result.duration_s);
  file["usable_s"] = tidy_time(result.usable_s);
  file["findings"] = findings_json(result.findings);
  file["usable_stretches"] = stretches_json(result.usable);
  file["active_stretches"] = stretches_json(result.active_stretches);
  file["measures"] = measures_json(result.measures);
  file["predictions"] = Json::array();
  file["provenance"] = provenance_json(result.provenance);
  return file.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace kinfant
