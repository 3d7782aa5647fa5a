#include "report/evaluation_cards.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "evaluation/controls.h"

namespace kinfant::report {
namespace {

using Blocks = std::vector<EvaluationBlock>;

bool has_two_classes(const evaluation::Results& evaluation) {
  return evaluation.classes.size() == 2;
}

EvaluationCard results_card(const evaluation::Results& evaluation) {
  const std::string classes =
      has_two_classes(evaluation)
          ? fmt::format("Positive means '{}'.", evaluation.classes[1])
          : "All but accuracy and MCC are means over the classes, each against the rest.";
  const bool has_controls = evaluation.predictors.back().predictions.is_control();
  return {"results",
          "Results per infant",
          fmt::format("{}{}", classes,
                      has_controls ? " A control predicts from one thing alone that a method ought "
                                     "to improve on."
                                   : ""),
          {{.charts = {{"auc"}}},
           {.note = "Under each figure is its 95% interval. A dash marks one that is undefined. "
                    "Cross-validation can put a useless predictor well below 0.5 by chance.",
            .tables = {results_table(evaluation)}}}};
}

EvaluationCard permutations_card(const evaluation::Results& evaluation) {
  return {"permutations",
          "With shuffled labels",
          "The whole training and testing was repeated with labels dealt out at random, among "
          "families of the same size and site. p is how often that did as well.",
          {{.tables = {permutations_table(evaluation)}}}};
}

EvaluationCard leak_card(const evaluation::Results& evaluation) {
  return {"leak",
          "Leaking folds, for comparison only",
          "Some papers deal windows into folds at random, so that each infant is both learned from "
          "and tested on. That can score nearly 100% on labels that mean nothing, and says nothing "
          "about a new infant. Do not report the last column as a result.",
          {{.tables = {leak_table(evaluation)}}}};
}

EvaluationCard curves_card() {
  return {"curves",
          "Over all thresholds",
          "A dot marks the threshold behind the results above, and the pale line marks chance. AP "
          "is the average precision.",
          {{.charts = {{"roc"}, {"precision-recall"}}, .paired = true}}};
}

EvaluationCard differences_card(const evaluation::Results& evaluation) {
  return {
      "differences",
      "Paired differences",
      "On the infants that both scored, with 95% intervals. Shares differ in percentage points. "
      "Phi is 1 if the two always give the same class, and 0 if they agree only by chance.",
      {{.note = "The p-values are DeLong's and McNemar's, not corrected for the number of "
                "pairs. DeLong's is left out where its approximation does not hold.",
        .tables = {differences_table(evaluation)}}}};
}

std::string describe_withheld(const evaluation::MethodPredictions& predictions) {
  std::map<std::string, int> counts;
  for (const evaluation::WithheldRecording& withheld : predictions.withheld) {
    ++counts[withheld.reason];
  }
  std::string text;
  for (const auto& [reason, count] : counts) {
    text += fmt::format(" No score for {} more: {}", count, reason);
  }
  return text;
}

EvaluationBlock column_block(const evaluation::Results& evaluation, int predictor, int item) {
  const evaluation::ScoresByColumn& result = evaluation.predictors[predictor].by_column[item];
  const std::vector<std::string>& classes = evaluation.classes;
  EvaluationBlock block{
      .heading = fmt::format(
          "Scores{} by {}{}",
          has_two_classes(evaluation) ? "" : fmt::format(" for '{}'", classes[result.score_class]),
          result.column,
          result.within ? fmt::format(", within '{}'", classes[*result.within]) : ""),
      .note = "Too few groups for a test.",
      .paired = true};
  if (!result.groups.empty()) {
    block.charts = {{"groups", predictor, item}};
    block.tables = {groups_table(result)};
  }
  if (const auto& test = result.kruskal_wallis) {
    block.note = fmt::format("Kruskal-Wallis H({}) = {:.2f}, {}.", result.groups.size() - 1,
                             test->h, format_p(test->p));
    block.tables.push_back(rank_sum_table(result));
  }
  if (result.left_out > 0) {
    block.note +=
        fmt::format(" Infants left out for having no value, or several: {}.", result.left_out);
  }
  return block;
}

EvaluationBlock confusion_block(const evaluation::Results& evaluation,
                                const evaluation::PredictorResult& result) {
  return {.tables = {cross_table(result.confusion, evaluation.classes, "Labelled", "Predicted")},
          .paired = true};
}

Blocks score_blocks(const evaluation::Results& evaluation, int predictor) {
  const evaluation::PredictorResult& result = evaluation.predictors[predictor];
  const bool two = has_two_classes(evaluation);
  EvaluationBlock decisions = confusion_block(evaluation, result);
  if (!result.classes.empty() && !result.classes.front().curves.calibration.empty() &&
      !result.predictions.is_column()) {
    decisions.charts = {{"calibration", predictor}};
    decisions.note = result.predictions.is_calibrated()
                         ? "The calibration plot shows the calibrated probabilities, which hold if "
                           "they lie on the diagonal. All else shows the scores."
                         : "These scores were not calibrated. Read them as probabilities only if "
                           "they lie on the diagonal.";
  }
  Blocks blocks = {{.charts = {{"infants", predictor}}}, decisions};
  if (two) {
    blocks.push_back({.heading = "Thresholds",
                      .note = "A threshold that is picked from this table will do worse on new "
                              "infants than it does here.",
                      .tables = {thresholds_table(result)}});
  } else if (!result.classes.empty()) {
    blocks.push_back({.heading = "Each class against the rest",
                      .charts = {{"roc", predictor}, {"precision-recall", predictor}},
                      .paired = true});
    blocks.push_back({.tables = {classes_table(result, evaluation.classes)}});
  }
  return blocks;
}

/// A rating has no scores to speak of.
bool gives_only_classes(const evaluation::PredictorResult& result) {
  return result.predictions.is_column() &&
         std::ranges::all_of(
             result.predictions.recordings, [](const evaluation::ScoredRecording& recording) {
               return recording.class_scores[1] == 0 || recording.class_scores[1] == 1;
             });
}

EvaluationBlock agreement_block(const evaluation::Results& evaluation, const std::string& name) {
  EvaluationBlock block{.heading = "Agreement", .paired = true};
  for (const evaluation::PairComparison& pair : evaluation.comparisons) {
    if (pair.second == name) {
      block.tables.push_back(
          cross_table(pair.agreement, evaluation.classes, pair.first,
                      fmt::format("{} (phi {})", pair.second, format_figure(pair.phi))));
    }
  }
  return block;
}

/// What only a network has.
Blocks training_blocks(const std::vector<evaluation::FoldTraining>& folds, int predictor) {
  Blocks blocks;
  if (std::ranges::any_of(folds,
                          [](const evaluation::FoldTraining& own) { return !own.curve.empty(); })) {
    blocks.push_back({.heading = "Training",
                      .note = "Measured on each fold's training infants, so they show whether the "
                              "network learned, and not whether it is right about new infants.",
                      .charts = {{"loss", predictor}, {"training-accuracy", predictor}},
                      .paired = true});
  }
  const auto maps = std::ranges::count_if(
      folds, [](const evaluation::FoldTraining& own) { return !own.map.infants.empty(); });
  if (maps > 0) {
    blocks.push_back(
        {.heading = "What the network learned to see",
         .note = fmt::format(
             "Judge by the large dots, which were held out: a network can part the infants that it "
             "learned from even by labels that mean nothing. Each fold has its own network, and "
             "so its own map, which cannot be laid over another. The axes are the two principal "
             "components of its last layer's input among the training infants.{}",
             maps < std::ssize(folds)
                 ? fmt::format(" These are the first {} of {} folds.", maps, folds.size())
                 : ""),
         .charts = {{"feature-maps", predictor}}});
  }
  return blocks;
}

Blocks noise_blocks(const evaluation::PredictorResult& result, int predictor) {
  const std::vector<evaluation::NoiseResult>& noise = result.predictions.noise;
  if (noise.empty()) {
    return {};
  }
  const std::string sample =
      noise.front().infants < std::ssize(result.infants)
          ? fmt::format(
                " This is a sample of {} infants, with the classes as equal as they can "
                "be, so compare it with its own first row.",
                noise.front().infants)
          : "";
  return {{.heading = "With noise on the joints", .charts = {{"noise", predictor}}},
          {.note = "The models learned from the poses as tracked, and were tested on held-out "
                   "poses with added noise. A recording that the quality checks then refuse, or "
                   "that the method cannot use, gets no score. Only the last column counts an "
                   "infant without one, as not right." +
                   sample,
           .tables = {noise_table(noise)}}};
}

/// The site control also gives one score to sites that it did not learn from.
bool is_ruled_out(const evaluation::PredictorResult& result) {
  return result.predictions.is_control() && result.same_score &&
         !(result.predictions.name == evaluation::kSiteControl.name && result.auc_within_sites);
}

std::string describe_within_sites(const evaluation::PredictorResult& result) {
  const numeric::Estimate auc = result.auc_within_sites.value_or(numeric::Estimate());
  return std::isnan(auc.value)
             ? ""
             : fmt::format("Over all pairs of infants that share a site, the AUC is {} ({} to {}).",
                           format_figure(auc.value), format_figure(auc.low),
                           format_figure(auc.high));
}

EvaluationCard predictor_card(const evaluation::Results& evaluation, int predictor) {
  const evaluation::PredictorResult& result = evaluation.predictors[predictor];
  const evaluation::MethodPredictions& predictions = result.predictions;
  const bool scored = !gives_only_classes(result);
  EvaluationCard card{
      .id = fmt::format("predictor-{}", predictor + 1),
      .title = predictions.name,
      .lead = fmt::format(
          "{} infants, with {} recordings.{}{}", result.infants.size(),
          predictions.recordings.size(), describe_withheld(predictions),
          is_ruled_out(result)
              ? " It gives them all the same score, so it is ruled out as a rival to any method."
              : ""),
      .blocks = scored ? score_blocks(evaluation, predictor)
                       : Blocks{confusion_block(evaluation, result)},
      .folded = predictions.is_control()};
  if (EvaluationBlock agreement = agreement_block(evaluation, predictions.name);
      predictions.is_column() && !agreement.tables.empty()) {
    card.blocks.push_back(std::move(agreement));
  }
  std::ranges::move(training_blocks(predictions.training, predictor),
                    std::back_inserter(card.blocks));
  std::ranges::move(noise_blocks(result, predictor), std::back_inserter(card.blocks));
  if (!result.age_bands.empty()) {
    card.blocks.push_back(
        {.heading = "By age", .tables = {subgroups_table(result.age_bands, "After term")}});
  }
  if (!result.sites.empty()) {
    card.blocks.push_back({.heading = "By site",
                           .note = describe_within_sites(result),
                           .tables = {subgroups_table(result.sites, "Site")}});
  }
  for (int item = 0; scored && item < std::ssize(result.by_column); ++item) {
    card.blocks.push_back(column_block(evaluation, predictor, item));
  }
  return card;
}

EvaluationCard flow_card(const evaluation::Results& evaluation) {
  return {"flow",
          "Who was tested",
          "",
          {{.tables = {flow_table(evaluation), infants_table(evaluation)}, .paired = true}}};
}

}  // namespace

std::vector<EvaluationCard> evaluation_cards(const evaluation::Results& evaluation) {
  const auto any = [&](const auto& has) { return std::ranges::any_of(evaluation.predictors, has); };
  std::vector<EvaluationCard> cards = {results_card(evaluation)};
  if (any([](const evaluation::PredictorResult& r) { return r.permutation.has_value(); })) {
    cards.push_back(permutations_card(evaluation));
  }
  if (any([](const evaluation::PredictorResult& r) { return r.window_leak.has_value(); })) {
    cards.push_back(leak_card(evaluation));
  }
  if (any([](const evaluation::PredictorResult& r) { return r.classes.size() == 1; })) {
    cards.push_back(curves_card());
  }
  if (EvaluationCard card = differences_card(evaluation); !card.blocks[0].tables[0].rows.empty()) {
    cards.push_back(std::move(card));
  }
  for (int predictor = 0; predictor < std::ssize(evaluation.predictors); ++predictor) {
    if (!evaluation.predictors[predictor].infants.empty()) {
      cards.push_back(predictor_card(evaluation, predictor));
    }
  }
  if (evaluation.flow) {
    cards.push_back(flow_card(evaluation));
  }
  return cards;
}

}  // namespace kinfant::report
