#include "screening/train_again.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>

#include "evaluation/decision_rule.h"
#include "evaluation/folds.h"

namespace kinfant::screening {
namespace {

std::string shell_word(const std::string& text) {
  const auto is_plain = [](unsigned char c) {
    return (c < 128 && std::isalnum(c) != 0) ||
           std::string_view("_-+./,:=").find(static_cast<char>(c)) != std::string_view::npos;
  };
  return !text.empty() && !text.starts_with('=') && std::ranges::all_of(text, is_plain)
             ? text
             : "'" + boost::replace_all_copy(text, "'", R"('\'')") + "'";
}

/// A value that stands apart and starts with a dash would be read as another option.
std::string option(std::string_view name, const std::string& value) {
  return fmt::format(" --{}{}{}", name, value.starts_with('-') ? '=' : ' ', shell_word(value));
}

/// Those that the method still has, and that differ from its defaults.
std::string setting_options(const ModelCard& card, const methods::MethodInfo& method) {
  std::string text;
  for (const methods::SettingSpec& spec : method.settings) {
    const auto own = card.settings.find(spec.name);
    if (own != card.settings.end() && own->second != spec.default_value) {
      text += option("set", spec.name + "=" + own->second);
    }
  }
  return text;
}

/// For a card that names no rule, the threshold that came of it.
std::string threshold_rule(const ModelCard& card) {
  return card.threshold_rule.empty() ? fmt::to_string(std::clamp(card.decision.threshold, 0.0, 1.0))
                                     : card.threshold_rule;
}

bool has_own_threshold(const ModelCard& card) {
  return threshold_rule(card) != evaluation::threshold_rule_text({});
}

std::string learning_options(const ModelCard& card) {
  std::string text;
  if (const int folds = card.validation ? card.validation->folds : 0;
      folds != evaluation::kDefaultFoldCount) {
    text += option("folds", fmt::to_string(folds));
  }
  if (has_own_threshold(card)) {
    text += option("threshold", threshold_rule(card));
  }
  if (card.decision.calibration) {
    text += " --calibrate";
  }
  return card.seed == 0 ? text : text + option("seed", fmt::to_string(card.seed));
}

}  // namespace

std::string how_to_train_again(const ModelCard& card, const methods::MethodInfo& method,
                               const std::filesystem::path& model) {
  return fmt::format(
      "{}To train it again, with its study's folder for STUDY, run: kinfant train "
      "STUDY{}{}{}{}{}{}",
      card.threshold_rule.empty() && has_own_threshold(card)
          ? "If its threshold was learned, give that rule, such as youden, in "
            "the place of the number below. "
          : "",
      option("target", card.target),
      card.classes.size() == 2 ? option("positive", card.classes.back().name) : "",
      option("method", card.method), setting_options(card, method), learning_options(card),
      option("output", model.stem().string() + "-new" + model.extension().string()));
}

}  // namespace kinfant::screening
