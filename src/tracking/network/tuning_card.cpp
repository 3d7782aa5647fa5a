#include "tracking/network/tuning_card.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "core/error.h"

namespace kinfant::tracking {
namespace {

constexpr const char* kCardKey = "kinfant.card";
constexpr int kCardFormat = 1;
constexpr std::array<std::string_view, 3> kOriginWords = {"annotated", "corrected",
                                                          "model-labelled"};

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
    const auto* origin = std::ranges::find(kOriginWords, score.at("labels").get<std::string>());
    card.scores.push_back(
        {origin == kOriginWords.end() ? LabelOrigin::kModel
                                      : static_cast<LabelOrigin>(origin - kOriginWords.begin()),
         score.at("joints"), score.at("right"), score.at("close"), score.at("reported")});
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
  for (const BeforeAndAfter& score : scores) {
    stored["scores"].push_back({{"labels", kOriginWords.at(static_cast<std::size_t>(score.origin))},
                                {"joints", score.joints},
                                {"right", score.right},
                                {"close", score.close},
                                {"reported", score.reported}});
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
  for (const BeforeAndAfter& score : scores) {
    const auto change = [](const std::array<double, 2>& shares) {
      return fmt::format("{:.1f}% before and {:.1f}% after", 100 * shares[0], 100 * shares[1]);
    };
    sentences.push_back(fmt::format(
        "Of {} held-out {} joints, within 0.2 trunk lengths: {}. Within 0.1: {}. Within 0.2 and "
        "sure enough to be reported: {}.{}",
        score.joints, kOriginWords.at(static_cast<std::size_t>(score.origin)), change(score.right),
        change(score.close), change(score.reported),
        score.origin == LabelOrigin::kModel ? " That is agreement with the tracker, not accuracy."
                                            : ""));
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
