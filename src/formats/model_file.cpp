#include "formats/model_file.h"

#include <nlohmann/json.hpp>

#include <set>

#include "core/error.h"
#include "formats/array_file.h"
#include "formats/text.h"
#include "formats/tracker_json.h"

namespace kinfant::formats {
namespace {

using Json = nlohmann::json;

// The header of a model file. The readers throw InputError with a clause that says what is wrong,
// or nlohmann::json::exception for a key that is missing or of the wrong type.

constexpr int kMaxCount = 1'000'000;  // Times kMaxClasses, it still fits an int.
constexpr std::size_t kMaxClasses = 1000;
constexpr int kMaxAgeDays = 100'000;

Json figures_to_json(const std::map<std::string, CardFigure>& figures) {
  Json json = Json::object();
  for (const auto& [key, figure] : figures) {
    json[key] = {{"value", figure.value}, {"low", figure.low}, {"high", figure.high}};
  }
  return json;
}

Json validation_to_json(const CardValidation& validation) {
  return {{"folds", validation.folds},
          {"metrics", figures_to_json(validation.metrics)},
          {"control_aucs", figures_to_json(validation.control_aucs)},
          {"warning", validation.warning}};
}

int count_in(const Json& json, const char* key, int least = 0) {
  return whole_number(json.at(key), least, kMaxCount);
}

double number_in(const Json& json, const char* key, double low, double high) {
  const auto value = json.at(key).get<double>();
  if (!(value >= low && value <= high)) {
    throw input_error("its {} is {}", key, value);
  }
  return value;
}

std::map<std::string, CardFigure> figures_from_json(const Json& json) {
  std::map<std::string, CardFigure> figures;
  for (const auto& [key, figure] : json.get_ref<const Json::object_t&>()) {
    figures[key] = {number_in(figure, "value", -1, 1), number_in(figure, "low", -1, 1),
                    number_in(figure, "high", -1, 1)};
  }
  return figures;
}

std::vector<Joint> joints_from_json(const Json& card) {
  std::vector<Joint> joints;
  for (const Json& name : list_in(card, "joints", kJointCount)) {
    const std::optional<Joint> joint = joint_named(name.get<std::string>());
    if (!joint || (!joints.empty() && *joint <= joints.back())) {
      throw input_error("the joint '{}' is unknown or out of order",
                        excerpt(name.get<std::string>()));
    }
    joints.push_back(*joint);
  }
  return joints;
}

std::vector<TrainedClass> classes_from_json(const Json& card) {
  std::vector<TrainedClass> classes;
  std::set<std::string> names;
  for (const Json& entry : list_in(card, "classes", kMaxClasses)) {
    classes.push_back({entry.at("name").get<std::string>(), count_in(entry, "infants", 1),
                       count_in(entry, "recordings", 1),
                       entry.at("merged_labels").get<std::vector<std::string>>()});
    names.insert(classes.back().name);
  }
  if (classes.size() < 2 || names.size() < classes.size()) {
    throw input_error("it does not have two or more different classes");
  }
  return classes;
}

AgeRange ages_from_json(const Json& json) {
  const int youngest = whole_number(json.at("youngest"), -kMaxAgeDays, kMaxAgeDays);
  return {youngest, whole_number(json.at("oldest"), youngest, kMaxAgeDays)};
}

Decision decision_from_json(const Json& card, std::size_t class_count) {
  constexpr double kHuge = 1e12;
  // A learned threshold may lie just outside the scores, to call all or none positive.
  Decision decision{.threshold = number_in(card, "threshold", -1, 2)};
  if (const Json& json = card.at("calibration"); !json.is_null()) {
    decision.calibration = {number_in(json, "slope", 0, kHuge),
                            number_in(json, "intercept", -kHuge, kHuge)};
  }
  if (class_count > 2 && decision != Decision()) {
    throw input_error("it has a threshold or a calibration, and more than two classes");
  }
  return decision;
}

Json card_to_json(const ModelCard& card) {
  Json json;
  json["version"] = card.version;
  json["method"] = card.method;
  json["revision"] = card.revision;
  json["settings"] = card.settings;
  json["seed"] = card.seed;
  json["joints"] = Json::array();
  for (const Joint joint : card.joints) {
    json["joints"].push_back(joint_name(joint));
  }
  json["motion_signal"] = card.motion_signal;
  json.update(tracker_to_json(card.tracker));
  json["simulated"] = card.simulated;
  json["age_days"] =
      card.ages ? Json{{"youngest", card.ages->youngest_days}, {"oldest", card.ages->oldest_days}}
                : Json();
  json["recordings_without_age"] = card.recordings_without_age;
  json["target"] = card.target;
  for (const TrainedClass& trained : card.classes) {
    json["classes"].push_back({{"name", trained.name},
                               {"infants", trained.infants},
                               {"recordings", trained.recordings},
                               {"merged_labels", trained.merged_labels}});
  }
  json["recordings_left_out"] = card.recordings_left_out;
  json["learned_from"] = card.learned_from;
  json["threshold"] = card.decision.threshold;
  json["threshold_rule"] = card.threshold_rule;
  const std::optional<Calibration>& calibration = card.decision.calibration;
  json["calibration"] =
      calibration ? Json{{"slope", calibration->slope}, {"intercept", calibration->intercept}}
                  : Json();
  json["validation"] = card.validation ? validation_to_json(*card.validation) : Json();
  json["holds_patient_data"] = card.holds_patient_data;
  return json;
}

ModelCard card_from_json(const Json& json) {
  const auto text = [&json](const char* key) { return json.at(key).get<std::string>(); };
  const auto flag = [&json](const char* key) { return json.at(key).get<bool>(); };
  ModelCard card{.version = text("version"),
                 .method = text("method"),
                 .revision = count_in(json, "revision"),
                 .seed = json.at("seed").get_ref<const Json::number_unsigned_t&>(),
                 .joints = joints_from_json(json),
                 .motion_signal = flag("motion_signal"),
                 .tracker = tracker_from_json(json, flag("simulated")),
                 .simulated = flag("simulated"),
                 .recordings_without_age = count_in(json, "recordings_without_age"),
                 .target = text("target"),
                 .classes = classes_from_json(json),
                 .recordings_left_out = count_in(json, "recordings_left_out"),
                 .threshold_rule = json.value("threshold_rule", ""),
                 .holds_patient_data = flag("holds_patient_data")};
  json.at("settings").get_to(card.settings);
  json.at("learned_from").get_to(card.learned_from);
  card.decision = decision_from_json(json, card.classes.size());
  if (const Json& ages = json.at("age_days"); !ages.is_null()) {
    card.ages = ages_from_json(ages);
  }
  if (const Json& validation = json.at("validation"); !validation.is_null()) {
    card.validation = {count_in(validation, "folds"), figures_from_json(validation.at("metrics")),
                       figures_from_json(validation.at("control_aucs")),
                       validation.at("warning").get<std::string>()};
  }
  return card;
}

constexpr ArrayFileKind kModelKind = {"model", kModelFormat, "kinfant train"};

}  // namespace

std::string sealed_model(std::string_view body) { return sealed(kModelKind, body); }

std::string to_model_bytes(const ModelFile& model) {
  Json header = {{"card", card_to_json(model.card)}};
  if (model.same_answer) {
    header["same_answer"] = *model.same_answer;
  }
  return to_array_file(kModelKind, std::move(header), model.arrays);
}

ModelFile parse_model(std::string_view bytes, std::string_view name) {
  ModelFile model;
  parse_array_file(kModelKind, bytes, name, [&model](const Json& header, NamedArrays arrays) {
    model = {.card = card_from_json(header.at("card")), .arrays = std::move(arrays)};
    if (header.contains("same_answer")) {
      const int last = static_cast<int>(model.card.classes.size()) - 1;
      model.same_answer = whole_number(header.at("same_answer"), 0, last);
    }
  });
  return model;
}

bool is_model_file(const std::filesystem::path& path) { return is_array_file(kModelKind, path); }

}  // namespace kinfant::formats
