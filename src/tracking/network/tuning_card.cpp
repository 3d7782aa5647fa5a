#include "tracking/network/tuning_card.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "core/error.h"

namespace kinfant::tracking {
namespace {

constexpr const char* kCardKey = "kinfant.card";
constexpr int kCardFormat = 1;

TuningCard card_in(const nlohmann::json& stored) {
  TuningCard card{.version = stored.at("version"),
                  .start = stored.at("start"),
                  .steps = stored.at("steps"),
                  .learned_from = stored.at("learned_from"),
                  .held_out = stored.at("held_out"),
                  .covered_reported = stored.at("covered_reported"),
                  .simulated = stored.at("simulated"),
                  .videos = stored.at("videos"),
                  .reliability = {stored.at("log_odds").at(0), stored.at("log_odds").at(1)}};
  for (const nlohmann::json& score : stored.at("scores")) {
    card.scores.push_back({score.at("by_person"), score.at("joints"), score.at("before"),
                           score.at("after"), score.at("close_before"), score.at("close_after")});
  }
  for (const nlohmann::json& bias : stored.at("bias_px")) {
    card.bias_px.push_back({bias.at(0), bias.at(1)});
  }
  return card;
}

}  // namespace

double Reliability::chance(double score) const {
  return 1 / (1 + std::exp(-intercept - slope * score));
}

std::map<std::string, std::string> TuningCard::properties() const {
  nlohmann::json stored = {{"format", kCardFormat},
                           {"version", version},
                           {"start", start},
                           {"steps", steps},
                           {"learned_from", learned_from},
                           {"held_out", held_out},
                           {"scores", nlohmann::json::array()},
                           {"covered_reported", covered_reported},
                           {"simulated", simulated},
                           {"videos", videos},
                           {"log_odds", {reliability.intercept, reliability.slope}},
                           {"bias_px", nlohmann::json::array()}};
  for (const HeldOutScore& score : scores) {
    stored["scores"].push_back({{"by_person", score.by_person},
                                {"joints", score.joints},
                                {"before", score.before},
                                {"after", score.after},
                                {"close_before", score.close_before},
                                {"close_after", score.close_after}});
  }
  for (const Point bias : bias_px) {
    stored["bias_px"].push_back({bias.x, bias.y});
  }
  return {{kCardKey, stored.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)}};
}

std::optional<TuningCard> TuningCard::from(const std::map<std::string, std::string>& properties,
                                           std::string_view file) {
  if (!properties.contains(kCardKey)) {
    return std::nullopt;
  }
  try {
    const nlohmann::json stored = nlohmann::json::parse(properties.at(kCardKey));
    if (stored.at("format") != kCardFormat) {
      throw input_error("{}: was tuned by a newer Kinfant. Use that version.", file);
    }
    return card_in(stored);
  } catch (const nlohmann::json::exception&) {
    throw input_error("{}: its card is damaged. Copy the file again from its source.", file);
  }
}

std::string TuningCard::scores_text() const {
  std::vector<std::string> sentences;
  sentences.reserve(scores.size());
  for (const HeldOutScore& score : scores) {
    sentences.push_back(fmt::format(
        "Of {} held-out joints {}, {:.1f}% were within 0.2 trunk lengths before tuning and {:.1f}% "
        "after; within 0.1, {:.1f}% before and {:.1f}% after.{}",
        score.joints,
        score.by_person ? "from annotations or corrections" : "that are model-labelled",
        100 * score.before, 100 * score.after, 100 * score.close_before, 100 * score.close_after,
        score.by_person ? "" : " That is agreement with the tracker, not accuracy."));
  }
  return fmt::to_string(fmt::join(sentences, " "));
}

std::vector<std::string> TuningCard::lines() const {
  return {fmt::format("A pose network, tuned from {} in {} steps by Kinfant {}.{}", start, steps,
                      version, simulated ? " It saw only simulated infants." : ""),
          fmt::format("Learned from: {}.", fmt::join(learned_from, "; ")),
          fmt::format("Held out: {}.", held_out),
          scores_text(),
          fmt::format("Of held-out joints that were covered, it reports {:.1f}%.",
                      100 * covered_reported),
          "It may hold traces of the children that it saw. Share it only as their consent allows."};
}

}  // namespace kinfant::tracking
