#include <algorithm>
#include <memory>

#include "cli/commands.h"
#include "core/age.h"
#include "core/words.h"
#include "simulation/simulate_cohort.h"

namespace kinfant::cli {
namespace {

void add_movement_option(CLI::App& command,
                         const std::shared_ptr<simulation::SimulateRequest>& request) {
  const auto choose = [request](const std::vector<std::string>& names) {
    request->movements.clear();
    for (const std::string& name : names) {
      const auto index =
          std::ranges::find(simulation::kMovementNames, name) - simulation::kMovementNames.begin();
      request->movements.push_back(static_cast<Movement>(index));
    }
  };
  command
      .add_option_function<std::vector<std::string>>(
          "--movement", choose,
          "Patterns that the infants take in turn (default: fidgety-present,fidgety-absent)")
      ->delimiter(',')
      ->check(CLI::IsMember(std::vector<std::string>(simulation::kMovementNames.begin(),
                                                     simulation::kMovementNames.end())));
}

void add_size_option(CLI::App& command,
                     const std::shared_ptr<simulation::SimulateRequest>& request) {
  const auto choose = [request](const std::pair<int, int>& size) {
    std::tie(request->width, request->height) = size;
  };
  command.add_option_function<std::pair<int, int>>("--size", choose, "Picture size in pixels")
      ->delimiter('x')
      ->type_name("WIDTHxHEIGHT")
      ->default_str(fmt::format("{}x{}", request->width, request->height));
}

}  // namespace

void add_simulate_command(CLI::App& app, Context& context) {
  auto request = std::make_shared<simulation::SimulateRequest>();
  CLI::App* command =
      app.add_subcommand("simulate", "Make a cohort of simulated infants with known movement");
  command->add_option("-o,--output", request->output, "Folder to write")->required();
  command->add_flag("--video", request->video, "Render a video beside each pose file");
  const auto add = [command](const std::string& name, auto& value, const std::string& help) {
    return command->add_option(name, value, help)->capture_default_str();
  };
  add("--infants", request->infants, "Number of infants");
  add("--seconds", request->seconds, "Length of each recording");
  add_movement_option(*command, request);
  add("--effect", request->effect, "Strength of the patterns' differences, from 0 (none) to 2");
  add("--noise", request->noise, "Tracker noise to add to the pose files, in trunk lengths");
  const auto choose_ages = [request](const std::vector<std::string>& ages) {
    request->ages_days.resize(ages.size());
    std::ranges::transform(ages, request->ages_days.begin(), parse_age_days);
  };
  CLI::Option* ages = command
                          ->add_option_function<std::vector<std::string>>(
                              "--ages", choose_ages,
                              "A visit of each infant at each of these ages, such as 2,12,12+3")
                          ->delimiter(',')
                          ->type_name("WEEKS+DAYS");
  add("--age-spread", request->age_spread_days,
      "An infant's ages are shifted by up to this many days")
      ->needs(ages);
  add("--trend", request->trend, "How much the tempo of large movements rises in a week")
      ->needs(ages);
  add("--fps", request->fps, "Frames a second");
  add_size_option(*command, request);
  add("--seed", request->seed, "The same seed gives the same infants");

  command->callback([request, &context] {
    request->threads = context.threads;
    const simulation::SimulateSummary summary =
        simulation::simulate_cohort(*request, context.console.progress());
    if (summary.removed_videos > 0) {
      context.console.note(
          "Removed the earlier simulated video of {} of the infants, whose poses were replaced.",
          summary.removed_videos);
    }
    context.console.note("Simulated {}, listed in {}", count_in_words(request->infants, "infant"),
                         summary.sheet.string());
  });
}

}  // namespace kinfant::cli
