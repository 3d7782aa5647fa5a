#include <algorithm>
#include <memory>

#include "cli/analyze_options.h"
#include "cli/commands.h"
#include "core/age.h"
#include "core/error.h"
#include "core/interrupt.h"
#include "pipeline/batch.h"
#include "pipeline/batch/publish.h"
#include "report/wording.h"

namespace kinfant {
namespace {

using Effect = Problem::Effect;

constexpr int kExitBadSheet = 2;
constexpr int kExitSomeFailed = 3;

struct BatchArguments {
  BatchRequest request;
  AnalyzeOptions options;
  bool dry_run = false;
};

/// Parses a row's cells as the options of the same names, over those that `command` was given.
RecordingOptions options_for(const CLI::App& command, const AnalyzeOptions& given,
                             const std::vector<RowOption>& own) {
  RecordingOptions result{.options = given};
  CLI::App row;
  row.set_help_flag();
  add_analyze_options(row, result.options);
  std::vector<std::string> arguments;
  for (const RowOption& option : own) {
    std::string name = option.role;
    std::ranges::replace(name, '_', '-');
    arguments.push_back(fmt::format("--{}={}", name, option.value));
  }
  try {
    row.parse(arguments);
  } catch (const CLI::ParseError& error) {
    throw InputError("{}.", error.what());
  }
  for (const CLI::Option* option : row.get_options()) {
    const CLI::Option* used = option->empty() ? command.get_option(option->get_name()) : option;
    std::vector<std::string> values = used->results();
    if (option->get_expected() == 0) {
      values.assign(!used->empty() && used->as<bool>() ? 1 : 0, "true");
    } else if (values.empty() && !option->get_default_str().empty()) {
      values = {option->get_default_str()};
    }
    if (!values.empty()) {
      result.settings[option->get_single_name()] = values;
    }
  }
  return result;
}

void tell_problem(const Problem& problem, Console& console) {
  if (problem.effect == Effect::kWarning) {
    console.note("Warning: {}", describe(problem));
  } else {
    console.error(describe(problem));
  }
}

void tell_outlook(const BatchOutlook& outlook, Console& console) {
  for (const std::string& note : outlook.notes) {
    console.note("{}", note);
  }
  for (const Problem& problem : outlook.problems) {
    tell_problem(problem, console);
  }
  console.note(
      "Recordings: {}. Infants: {}. Up to date: {}. To analyse: {}. To measure again from stored "
      "poses: {}. With an error: {}.",
      outlook.recordings, outlook.infants, outlook.up_to_date, outlook.to_track, outlook.to_measure,
      outlook.failing);
}

void run_dry(const BatchRequest& request, Console& console) {
  const DryRunSummary summary = dry_run(request, console.progress());
  tell_outlook(summary.outlook, console);
  console.note("Estimated run time: about {} with --threads {}. Nothing was written.",
               format_duration(std::ceil(summary.estimated_s)), request.threads);
  const auto is_error = [](const Problem& problem) { return problem.effect != Effect::kWarning; };
  console.set_exit_code(std::ranges::any_of(summary.outlook.problems, is_error) ? kExitBadSheet
                                                                                : 0);
}

void run(const BatchRequest& request, Console& console) {
  try {
    const BatchSummary summary = batch(
        request, {.progress = console.progress(),
                  .on_start = [&](const BatchOutlook& outlook) { tell_outlook(outlook, console); },
                  .on_failure = [&](const Problem& problem) { tell_problem(problem, console); }});
    console.note("Measured: {}. Not assessable: {}. Failed: {}.", summary.ok,
                 summary.not_assessable, summary.failed);
    if (summary.in_sample > 0) {
      console.note(
          "Warning: a model learned from {} of these very recordings, so those scores say nothing "
          "about the infants. For scores from models that had not seen them, run evaluate and read "
          "its predictions.csv.",
          summary.in_sample);
    }
    console.note("Overview: {}", (request.study / kIndexFileName).string());
    console.set_exit_code(summary.failed > 0 ? kExitSomeFailed : 0);
  } catch (const Interrupted&) {
    console.note("The same command goes on from here.");
    throw;
  }
}

void add_sheet_options(CLI::App& command, CohortSheetOptions& options) {
  constexpr const char* kGroup = "Reading the sheet";
  command
      .add_option_function<std::vector<std::string>>(
          "--column", [&options](const auto& pairs) { options.columns = parse_column_map(pairs); },
          "The sheet's header for a column, as in infant=record_id; repeatable")
      ->type_name("NAME=HEADER")
      ->allow_extra_args(false)
      ->group(kGroup);
  const auto choose_order = [&options](const std::string& name) {
    options.date_order =
        kDateOrders.at(std::ranges::find(kDateOrderNames, name) - kDateOrderNames.begin());
  };
  command.add_option_function<std::string>("--date-order", choose_order, "How to read 01/02/2026")
      ->check(
          CLI::IsMember(std::vector<std::string>(kDateOrderNames.begin(), kDateOrderNames.end())))
      ->group(kGroup);
  command
      .add_option("--keep-column", options.keep_columns,
                  "A column that looks like dates and holds none; repeatable")
      ->type_name("HEADER")
      ->allow_extra_args(false)
      ->group(kGroup);
  command.add_option("--worksheet", options.worksheet, "Which one of a workbook's to read")
      ->type_name("NAME")
      ->group(kGroup);
}

}  // namespace

void add_batch_command(CLI::App& app, Context& context) {
  auto arguments = std::make_shared<BatchArguments>();
  BatchRequest& request = arguments->request;
  CLI::App* command =
      app.add_subcommand("batch", "Analyse a whole cohort, or what changed in it, into a study");
  command->add_option("sheet", request.sheet, "CSV, TSV or xlsx sheet, or a folder of videos")
      ->type_name("PATH")
      ->required();
  command->add_option("-o,--output", request.study, "The study's folder")
      ->type_name("DIR")
      ->required();
  command->add_flag("--dry-run", arguments->dry_run,
                    "List every problem and estimate the time; write nothing");
  command
      ->add_option_function<std::string>(
          "--age", [&request](const std::string& age) { request.age_days = parse_age_days(age); },
          "Age after term, such as 12+3, for the rows that give none")
      ->type_name("WEEKS+DAYS");
  add_sheet_options(*command, request.sheet_options);
  add_analyze_options(*command, arguments->options);

  command->callback([arguments, command, &request, &context] {
    request.threads = context.threads;
    arguments->options.tracker.network.offline = context.offline;
    request.options_for = [command, &given = arguments->options](const auto& own) {
      return options_for(*command, given, own);
    };
    (arguments->dry_run ? run_dry : run)(request, context.console);
  });
}

}  // namespace kinfant
