#include "report/model_section.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "core/words.h"
#include "report/thinning.h"
#include "report/wording.h"
#include "screening/model_wording.h"

namespace kinfant::report {
namespace {

using nlohmann::json;

double rounded(double value) { return to_decimals(value, 3); }

/// Some joint always has the most, so one is named only if it stands out.
std::string describe_joints(std::vector<JointAttention> joints) {
  constexpr double kStandsOut = 1.5;  // Even shares.
  constexpr std::size_t kMostNamed = 3;
  const double even = 1.0 / joints.size();
  std::ranges::stable_sort(joints, std::greater(), &JointAttention::weight);
  std::vector<std::string> named;
  for (const JointAttention& own : joints) {
    if (own.weight >= kStandsOut * even && named.size() < kMostNamed) {
      named.push_back(
          fmt::format("{} {}", name_in_words(joint_name(own.joint)), format_percent(own.weight)));
    }
  }
  return fmt::format("{} An even share would be {}.",
                     named.empty() ? "No joint stands out."
                                   : fmt::format("Most weight: {}.", fmt::join(named, ", ")),
                     format_percent(even));
}

/// The head first, then each limb's joints together.
std::vector<JointAttention> by_limb(std::vector<JointAttention> joints) {
  std::ranges::stable_sort(joints, {}, [](const JointAttention& own) {
    const auto* limb = std::ranges::find_if(kLimbs, [&](const Limb& l) {
      return own.joint == l.proximal || own.joint == l.middle || own.joint == l.distal;
    });
    return limb == kLimbs.end() ? -1 : limb - kLimbs.begin();
  });
  return joints;
}

/// What templates/models.html says of it. Null if there is none.
json attention_text(const Attention& attention) {
  if (attention.joints.empty() && attention.moments.empty()) {
    return nullptr;
  }
  json text;
  text["joints"] = attention.joints.empty() ? json() : json(describe_joints(attention.joints));
  text["has_bands"] = !attention.joints.empty() && !attention.bands.empty();
  text["has_moments"] = !attention.moments.empty();
  return text;
}

/// What scripts/attention.js draws.
json attention_data(const Attention& attention) {
  json data;
  data["joints"] = data["bands"] = data["moments"] = json::array();
  for (const JointAttention& own : by_limb(attention.joints)) {
    std::vector<double> times_even(own.band_weights.size());
    std::ranges::transform(own.band_weights, times_even.begin(),
                           [&](double weight) { return rounded(weight * times_even.size()); });
    json& joint = data["joints"].emplace_back();
    joint["name"] = joint_name(own.joint);
    joint["label"] = label_of(joint_name(own.joint));
    joint["weight"] = own.weight;
    joint["bandsTimesEven"] = times_even;
  }
  for (const AttentionBand band : attention.bands) {
    data["bands"].push_back(std::array{rounded(band.low_hz), rounded(band.high_hz)});
  }
  double total_s = 0;
  for (const MomentAttention& moment : attention.moments) {
    total_s += moment.stretch.duration_s();
  }
  for (const auto& [stretch, weight] : attention.moments) {
    data["moments"].push_back(std::array{rounded(stretch.start_s), rounded(stretch.end_s),
                                         rounded(weight * total_s / stretch.duration_s())});
  }
  return data;
}

json limbs_text(const ModelScore& answer) {
  json limbs = json::array();
  for (std::size_t i = 0; i < answer.limb_weights.size(); ++i) {
    limbs.push_back({{"label", label_of(kLimbs[i].name)},
                     {"side", kLimbs[i].name.starts_with("left") ? "left" : "right"},
                     {"share", format_percent(answer.limb_weights[i])}});
  }
  return limbs;
}

json answer_text(const ModelCard& card, const ModelScore& answer) {
  json classes = json::array();
  for (std::size_t i = 0; !answer.threshold && i < card.classes.size(); ++i) {
    classes.push_back({{"name", card.classes[i].name},
                       {"score", screening::format_score(answer.class_scores[i])},
                       {"share", format_percent(answer.class_scores[i])}});
  }
  const auto position = [](double score) { return fmt::format("{:.1f}%", 100 * score); };
  return {{"title", screening::score_title(card, answer)},
          {"score", screening::format_score(answer.score(), answer.threshold)},
          {"position", position(answer.score())},
          {"threshold", answer.threshold ? json(position(*answer.threshold)) : json()},
          {"choice", screening::describe_choice(card, answer)},
          {"calibrated", card.decision.calibration.has_value()},
          {"scored_class", card.classes[answer.scored_class].name},
          {"other_class", card.classes.front().name},
          {"classes", classes},
          {"has_windows", !answer.windows.empty()},
          {"attention", attention_text(answer.attention)},
          {"limbs", limbs_text(answer)}};
}

}  // namespace

json models_text(const std::vector<ModelOutput>& outputs) {
  json models = json::array();
  for (const ModelOutput& output : outputs) {
    json card = json::array();
    for (const screening::CardLine& line : screening::describe_card(output.card)) {
      card.push_back({{"label", line.label}, {"text", line.text}});
    }
    card.push_back({{"label", "File SHA-256"}, {"text", output.sha256}});
    std::vector<std::string> notes = output.notes;
    // These three have banners.
    std::erase(notes, screening::kSimulatedModelNotice);
    const bool in_sample = std::erase(notes, screening::kInSampleNotice) > 0;
    const std::string same_answer =
        output.same_answer ? screening::same_answer_notice(output.card, *output.same_answer) : "";
    const bool has_same_answer = std::erase(notes, same_answer) > 0;
    models.push_back(
        {{"name", output.file_name},
         {"method", output.card.method},
         {"target", output.card.target},
         {"simulated", output.card.simulated ? json(screening::kSimulatedModelNotice) : json()},
         {"in_sample", in_sample ? json(screening::kInSampleNotice) : json()},
         {"same_answer", has_same_answer ? json(same_answer) : json()},
         {"answer", output.answer ? answer_text(output.card, *output.answer) : json()},
         {"withheld", output.withheld},
         {"notes", notes},
         {"card", card}});
  }
  return models;
}

json models_data(const std::vector<ModelOutput>& outputs) {
  json models = json::array();
  for (const ModelOutput& output : outputs) {
    json windows = json::array();
    if (output.answer) {
      for (const auto& [stretch, score] : output.answer->windows) {
        windows.push_back({to_decimals(stretch.start_s, 2), to_decimals(stretch.end_s, 2),
                           to_decimals(score, 2)});
      }
    }
    models.push_back(
        {{"simulated", output.card.simulated},
         {"windows", windows},
         {"attention", attention_data(output.answer ? output.answer->attention : Attention())}});
  }
  return models;
}

}  // namespace kinfant::report
