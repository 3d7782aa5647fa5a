#include "report/evaluation_report.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "embedded/report_files.h"
#include "report/evaluation_cards.h"
#include "report/page.h"
#include "report/thinning.h"

namespace kinfant::numeric {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE(Estimate, value, low, high)
}  // namespace kinfant::numeric

namespace kinfant::evaluation {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE(MethodFact, label, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE(CalibrationBin, infants, mean_score, observed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE(ScoreGroup, name, scores, median, lower_quartile,
                                                  upper_quartile)
}  // namespace kinfant::evaluation

namespace kinfant::report {

// What the templates and the scripts see of each type.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE(EvaluationCell, text, below, shade)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE(EvaluationRow, heading, cells, style)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE(EvaluationTable, caption, columns, rows, style)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE(EvaluationChart, kind, predictor, item)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE(EvaluationBlock, heading, note, charts, tables,
                                                  paired)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE(EvaluationCard, id, title, lead, blocks, folded)

namespace {

using nlohmann::json;

json points_data(const std::vector<Point>& points) {
  constexpr int kDecimals = 4;  // Finer than any plot.
  json list = json::array();
  for (const Point point : points) {
    list.push_back(std::array{to_decimals(point.x, kDecimals), to_decimals(point.y, kDecimals)});
  }
  return list;
}

json curves_data(const evaluation::ClassResult& result) {
  json data;
  data["label"] = result.label;
  data["auc"] = format_figure(result.metrics.auc.value);
  data["average_precision"] = format_figure(result.curves.average_precision);
  data["brier"] = result.curves.brier;
  data["sensitivity"] = result.metrics.sensitivity.value;
  data["specificity"] = result.metrics.specificity.value;
  data["ppv"] = result.metrics.ppv.value;
  data["roc"] = points_data(result.curves.roc);
  data["precision_recall"] = points_data(result.curves.precision_recall);
  data["calibration"] = result.curves.calibration;
  return data;
}

json infant_data(const evaluation::ScoredInfant& infant) {
  const bool two = infant.class_scores.size() == 2;
  json data;
  data["name"] = infant.infant;
  data["label"] = infant.label;
  data["predicted"] = infant.predicted;
  data["score"] = infant.class_scores[two ? 1 : infant.label];
  data["threshold"] = two ? infant.threshold : 0;
  return data;
}

json training_curve_data(const evaluation::FoldTraining& training) {
  constexpr std::size_t kMostPoints = 100;
  const std::vector<methods::TrainingEpoch>& curve = training.curve;
  const std::size_t step = (curve.size() + kMostPoints - 1) / kMostPoints;
  json data;
  data["fold"] = training.fold;
  for (std::size_t i = 0; i < curve.size(); ++i) {
    if (i % step == 0 || i + 1 == curve.size()) {
      data["epochs"].push_back(i + 1);
      data["loss"].push_back(to_decimals(curve[i].loss, 3));
      data["accuracy"].push_back(to_decimals(curve[i].accuracy, 3));
    }
  }
  return data;
}

json feature_map_data(const evaluation::FoldTraining& training) {
  json data;
  data["fold"] = training.fold;
  data["variance_share"] = training.map.variance_shares[0] + training.map.variance_shares[1];
  for (const evaluation::MappedInfant& infant : training.map.infants) {
    json& own = data["infants"].emplace_back();
    own["name"] = infant.infant;
    own["label"] = infant.label;
    own["held_out"] = infant.held_out;
    own["x"] = infant.x;
    own["y"] = infant.y;
  }
  return data;
}

json noise_data(const evaluation::NoiseResult& result) {
  const auto or_null = [](const numeric::Estimate& own) {
    return std::isnan(own.value) ? json() : json(own);
  };
  json data;
  data["level"] = result.level;
  data["infants"] = result.infants;
  data["infants_scored"] = result.infants_scored;
  data["accuracy"] = or_null(result.accuracy);
  data["balanced_accuracy"] = or_null(result.balanced_accuracy);
  return data;
}

/// scripts/evaluation_data.js gives the types.
json predictor_data(const evaluation::PredictorResult& result) {
  json data;
  data["name"] = result.predictions.name;
  data["control"] = result.predictions.is_control();
  data["auc"] =
      result.infants.empty() || result.classes.empty() ? json() : json(result.metrics.auc);
  data["auc_text"] = format_figure(result.metrics.auc.value);
  data["curves"] = data["infants"] = data["groupings"] = json::array();
  for (const evaluation::ClassResult& own : result.classes) {
    data["curves"].push_back(curves_data(own));
  }
  for (const evaluation::ScoredInfant& infant : result.infants) {
    data["infants"].push_back(infant_data(infant));
  }
  for (const evaluation::ScoresByColumn& own : result.by_column) {
    json& grouping = data["groupings"].emplace_back();
    grouping["column"] = own.column;
    grouping["within"] = own.within;
    grouping["groups"] = own.groups;
  }
  data["training_curves"] = data["feature_maps"] = data["noise"] = json::array();
  for (const evaluation::FoldTraining& training : result.predictions.training) {
    if (!training.curve.empty()) {
      data["training_curves"].push_back(training_curve_data(training));
    }
    if (!training.map.infants.empty()) {
      data["feature_maps"].push_back(feature_map_data(training));
    }
  }
  for (const evaluation::NoiseResult& own : result.predictions.noise) {
    data["noise"].push_back(noise_data(own));
  }
  return data;
}

std::string_view tone_of(const evaluation::EvaluationVerdict& verdict) {
  if (verdict.is_warning()) {
    return "warning";
  }
  return verdict.kind == evaluation::EvaluationVerdict::Kind::kAboveControls ? "cleared" : "open";
}

}  // namespace

std::string evaluation_report(const evaluation::Results& evaluation) {
  using namespace embedded;
  json text;
  text["simulated"] = evaluation.simulated;
  text["from_study"] = evaluation.flow.has_value();
  text["subject"] = evaluation.subject;
  text["design"] = evaluation.design;
  text["classes"] = evaluation.classes;
  text["tone"] = tone_of(evaluation.verdict);
  text["headline"] = evaluation.verdict.headline;
  text["statements"] = evaluation.verdict.statements;
  text["cautions"] = evaluation.cautions;
  text["cards"] = evaluation_cards(evaluation);
  text["facts"] = evaluation.facts;

  json data;
  data["simulated"] = evaluation.simulated;
  data["classes"] = evaluation.classes;
  for (const evaluation::PredictorResult& result : evaluation.predictors) {
    data["predictors"].push_back(predictor_data(result));
  }
  const Page page{
      .title = fmt::format("{}Evaluation of {} – Kinfant",
                           evaluation.simulated ? "Simulated: " : "", evaluation.subject),
      .kind = "Evaluation report",
      .sections = {kEvaluationHtml},
      .styles = {kFigureCss, kEvaluationCss},
      .scripts = {kRunningTitleJs, kDomJs, kFigureJs, kEvaluationDataJs, kEvaluationCurvesJs,
                  kEvaluationScoresJs, kEvaluationTrainingJs, kEvaluationJs}};
  return render_page(page, std::move(text), data);
}

}  // namespace kinfant::report
