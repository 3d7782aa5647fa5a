#include "experiment/io/evaluation_file.h"

#include <nlohmann/json.hpp>

#include <functional>
#include <set>

namespace kinfant::experiment {
namespace {

// It writes NaN as null.
using Json = nlohmann::ordered_json;
using Classes = std::vector<std::string>;

template <typename Range, typename Convert>
Json list_of(const Range& items, const Convert& convert) {
  Json list = Json::array();
  for (const auto& item : items) {
    list.push_back(convert(item));
  }
  return list;
}

Json class_or_null(std::optional<int> label, const Classes& classes) {
  return label ? Json(classes[*label]) : Json();
}

Json estimate_json(const numeric::Estimate& estimate) {
  Json json;
  json["value"] = estimate.value;
  json["low"] = estimate.low;
  json["high"] = estimate.high;
  return json;
}

/// All of them, or only those with the given keys.
Json metrics_json(const evaluation::Metrics& metrics, const std::set<std::string_view>& keys = {}) {
  Json json;
  for (const evaluation::MetricInfo& info : evaluation::kMetricInfos) {
    if (keys.empty() || keys.contains(info.key)) {
      json[std::string(info.key)] = estimate_json(metrics.*info.member);
    }
  }
  return json;
}

Json matrix_json(const evaluation::ConfusionMatrix& matrix) {
  Json rows = Json::array();
  for (int r = 0; r < matrix.rows(); ++r) {
    rows.push_back(std::vector(matrix.row(r).begin(), matrix.row(r).end()));
  }
  return rows;
}

Json threshold_json(const evaluation::ThresholdResult& result) {
  Json json;
  json["threshold"] = result.threshold;
  json["confusion"] = matrix_json(result.confusion);
  json.update(metrics_json(result.metrics, {"sensitivity", "specificity", "ppv", "npv"}));
  return json;
}

Json subgroup_json(const evaluation::Subgroup& subgroup) {
  Json json;
  json["name"] = subgroup.name;
  json["infants"] = subgroup.class_sizes;
  json.update(metrics_json(subgroup.metrics, {"auc", "accuracy", "sensitivity", "specificity"}));
  return json;
}

Json class_json(const evaluation::ClassResult& result) {
  const auto point = [](Point p) { return Json(std::vector{p.x, p.y}); };
  Json json = metrics_json(result.metrics);
  json["average_precision"] = result.curves.average_precision;
  json["brier"] = result.curves.brier;
  json["roc"] = list_of(result.curves.roc, point);
  json["precision_recall"] = list_of(result.curves.precision_recall, point);
  json["calibration"] =
      list_of(result.curves.calibration, [](const evaluation::CalibrationBin& bin) {
        Json own;
        own["infants"] = bin.infants;
        own["mean_score"] = bin.mean_score;
        own["observed"] = estimate_json(bin.observed);
        return own;
      });
  return json;
}

Json by_column_json(const evaluation::ScoresByColumn& result, const Classes& classes) {
  Json json;
  json["column"] = result.column;
  json["score_for"] = classes[result.score_class];
  json["within"] = class_or_null(result.within, classes);
  json["infants_left_out"] = result.left_out;
  json["groups"] = list_of(result.groups, [](const evaluation::ScoreGroup& group) {
    Json own;
    own["name"] = group.name;
    own["infants"] = group.scores.size();
    own["median"] = group.median;
    own["quartiles"] = std::vector{group.lower_quartile, group.upper_quartile};
    return own;
  });
  json["kruskal_wallis"] = nullptr;
  if (result.kruskal_wallis) {
    json["kruskal_wallis"]["h"] = result.kruskal_wallis->h;
    json["kruskal_wallis"]["p"] = result.kruskal_wallis->p;
  }
  json["rank_sum"] = list_of(result.pairs, [&](const evaluation::GroupPairTest& pair) {
    Json own;
    own["first"] = result.groups[pair.first].name;
    own["second"] = result.groups[pair.second].name;
    own["p"] = pair.p;
    own["p_bonferroni"] = pair.p_bonferroni;
    return own;
  });
  return json;
}

Json withheld_json(const evaluation::WithheldRecording& withheld) {
  Json json;
  json["infant"] = withheld.infant;
  json["recording"] = withheld.recording;
  json["reason"] = withheld.reason;
  return json;
}

Json map_json(const evaluation::FeatureMap& map, const Classes& classes) {
  Json json;
  json["variance_shares"] = map.variance_shares;
  json["infants"] = list_of(map.infants, [&](const evaluation::MappedInfant& infant) {
    Json own;
    own["infant"] = infant.infant;
    own["label"] = classes[infant.label];
    own["held_out"] = infant.held_out;
    own["x"] = infant.x;
    own["y"] = infant.y;
    return own;
  });
  return json;
}

Json training_json(const evaluation::FoldTraining& training, const Classes& classes) {
  Json json;
  json["fold"] = training.fold;
  json["infants"] = training.infants;
  json["set_aside"] = training.set_aside;
  json["same_answer"] = class_or_null(training.same_answer, classes);
  if (!training.curve.empty()) {
    json["curve"]["loss"] = list_of(training.curve, std::mem_fn(&methods::TrainingEpoch::loss));
    json["curve"]["balanced_accuracy"] =
        list_of(training.curve, std::mem_fn(&methods::TrainingEpoch::accuracy));
  }
  if (!training.map.infants.empty()) {
    json["feature_map"] = map_json(training.map, classes);
  }
  return json;
}

Json noise_json(const evaluation::NoiseResult& result) {
  Json json;
  json["noise"] = result.level;
  json["recordings"] = result.recordings;
  json["not_assessable"] = result.not_assessable;
  json["withheld"] = result.withheld;
  json["infants"] = result.infants;
  json["infants_scored"] = result.infants_scored;
  json["accuracy"] = estimate_json(result.accuracy);
  json["balanced_accuracy"] = estimate_json(result.balanced_accuracy);
  json["auc"] = estimate_json(result.auc);
  json["right_of_all"] = estimate_json(result.right_of_all);
  return json;
}

Json details_json(const evaluation::PredictorResult& result, const Classes& classes) {
  const evaluation::MethodPredictions& predictions = result.predictions;
  Json json;
  json["why_not_run"] = predictions.why_not_run.empty() ? Json() : Json(predictions.why_not_run);
  json["infants"] = result.infants.size();
  json["recordings"] = predictions.recordings.size();
  json["withheld"] = list_of(predictions.withheld, withheld_json);
  json["calibrated"] = predictions.is_calibrated();
  json["same_answer"] = class_or_null(result.same_answer, classes);
  json["confusion"] = matrix_json(result.confusion);
  json["classes"] = Json::object();
  for (const evaluation::ClassResult& own : result.classes) {
    json["classes"][classes[own.label]] = class_json(own);
  }
  json["thresholds"] = list_of(result.thresholds, threshold_json);
  json["thresholds_used"] = result.thresholds_used;
  json["age_bands"] = list_of(result.age_bands, subgroup_json);
  json["sites"] = list_of(result.sites, subgroup_json);
  json["auc_within_sites"] = estimate_json(result.auc_within_sites.value_or(numeric::Estimate()));
  json["by_column"] =
      list_of(result.by_column, [&](auto& c) { return by_column_json(c, classes); });
  json["training"] =
      list_of(predictions.training, [&](auto& t) { return training_json(t, classes); });
  json["robustness"] = list_of(predictions.noise, noise_json);
  if (const auto& test = result.permutation) {
    json["permutation"]["count"] = test->count;
    json["permutation"]["p"] = test->p;
    json["permutation"]["mean_auc"] = test->mean_auc;
    json["permutation"]["auc_95th_percentile"] = test->auc_95th_percentile;
  }
  if (const auto& leak = result.window_leak) {
    json["window_folds"]["windows"] = leak->windows;
    json["window_folds"]["honest_accuracy"] = leak->honest_accuracy;
    json["window_folds"]["leaking_accuracy"] = leak->leaking_accuracy;
  }
  return json;
}

Json comparison_json(const evaluation::PairComparison& pair) {
  const auto difference = [](const evaluation::PairedDifference& paired) {
    Json own = estimate_json(paired.difference);
    own["p"] = paired.p;
    return own;
  };
  Json json;
  json["first"] = pair.first;
  json["second"] = pair.second;
  json["infants"] = pair.infants;
  json["auc"] = difference(pair.auc);
  json["accuracy"] = difference(pair.accuracy);
  json["sensitivity"] = difference(pair.sensitivity);
  json["specificity"] = difference(pair.specificity);
  json["agreement"] = matrix_json(pair.agreement);
  json["phi"] = pair.phi;
  return json;
}

Json flow_json(const evaluation::RecordingFlow& flow) {
  Json json;
  json["listed"] = flow.listed;
  json["unlabelled"] = flow.unlabelled;
  json["failed"] = flow.failed;
  json["not_assessable"] = flow.not_assessable;
  json["used"] = flow.used;
  json["infants"] = flow.infants;
  json["infants_lost"] = flow.infants_lost;
  return json;
}

Json verdict_json(const evaluation::EvaluationVerdict& verdict) {
  constexpr std::array kCodes = {"same_answer",       "control_as_good", "not_above_chance",
                                 "not_above_control", "no_controls",     "above_controls"};
  Json json;
  json["code"] = kCodes.at(static_cast<int>(verdict.kind));
  json["headline"] = verdict.headline;
  json["statements"] = verdict.statements;
  return json;
}

}  // namespace

std::string to_evaluation_json(const evaluation::Results& evaluation) {
  const Classes& classes = evaluation.classes;
  Json file;
  file["format"] = kEvaluationFormat;
  file["simulated"] = evaluation.simulated;
  file["verdict"] = verdict_json(evaluation.verdict);
  file["cautions"] = evaluation.cautions;
  file["classes"] = classes;
  file["positive"] = classes.size() == 2 ? Json(classes[1]) : Json();
  file["recordings"] = evaluation.flow ? flow_json(*evaluation.flow) : Json();
  for (const evaluation::PredictorResult& result : evaluation.predictors) {
    file["methods"][result.predictions.name] = metrics_json(result.metrics);
  }
  file["comparisons"] = list_of(evaluation.comparisons, comparison_json);
  for (const evaluation::MethodFact& fact : evaluation.facts) {
    file["facts"][fact.key] = fact.text;
  }
  for (const evaluation::PredictorResult& result : evaluation.predictors) {
    file["details"][result.predictions.name] = details_json(result, classes);
  }
  return file.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace kinfant::experiment
