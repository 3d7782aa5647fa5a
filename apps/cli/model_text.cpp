#include "cli/model_text.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "cli/console.h"
#include "screening/model_wording.h"

namespace kinfant::cli {
namespace {

std::string as_lines(std::vector<std::string> lines) {
  std::ranges::transform(lines, lines.begin(), printable);
  return fmt::format("{}", fmt::join(lines, "\n"));
}

}  // namespace

std::string card_text(const ModelCard& card, std::optional<int> same_answer) {
  std::vector<std::string> lines;
  for (const screening::CardLine& line : screening::describe_card(card)) {
    lines.push_back(fmt::format("{:19}{}", line.label + ":", line.text));
  }
  if (same_answer) {
    lines.push_back(screening::same_answer_notice(card, *same_answer));
  }
  std::ranges::move(screening::validation_cautions(card), std::back_inserter(lines));
  if (card.simulated) {
    lines.emplace_back(screening::kSimulatedModelNotice);
  }
  return as_lines(std::move(lines));
}

std::string output_text(const ModelOutput& output) {
  const std::optional<ModelScore>& answer = output.answer;
  std::vector<std::string> lines = {
      answer ? fmt::format("{}: {}: {}. {}", output.file_name,
                           screening::score_title(output.card, *answer),
                           screening::format_score(answer->score(), answer->threshold),
                           screening::describe_choice(output.card, *answer))
             : fmt::format("{}: No score. {}", output.file_name, output.withheld)};
  for (const std::string& note : output.notes) {
    lines.push_back("  " + note);
  }
  return as_lines(std::move(lines));
}

}  // namespace kinfant::cli
