#include <memory>

#include "cli/commands.h"
#include "cli/evaluation_summary.h"
#include "cli/learning_options.h"
#include "cli/shared_options.h"
#include "cli/task_messages.h"
#include "commands/evaluate.h"
#include "experiment/evaluate.h"

namespace kinfant::cli {
namespace {

struct EvaluateArguments {
  commands::EvaluateRequest request;
  std::vector<std::string> methods;
  std::vector<std::string> settings;
  std::string folds = std::to_string(std::get<int>(request.options.folds));
  bool list_tasks = false;
  std::optional<std::string> task;
};

void add_subject_options(CLI::App& command, EvaluateArguments& arguments) {
  commands::EvaluateRequest& request = arguments.request;
  command.add_option("study", request.study, "Folder that batch wrote")
      ->type_name("STUDY")
      ->required();
  command
      .add_option("-o,--output", request.output,
                  "Folder for report.html, evaluation.json, predictions.csv and folds.csv")
      ->type_name("DIR")
      ->required();
  command.add_option("--target", request.options.target, "Column of the sheet to predict")
      ->type_name("COLUMN")
      ->required();
  command
      .add_option("--positive", request.options.positive,
                  "Class to detect; among more than two, it is set against the rest")
      ->type_name("VALUE");
  command.add_option("--method", arguments.methods, "Methods to test, all on the same folds")
      ->type_name("NAME")
      ->delimiter(',')
      ->required();
  command
      .add_option("--set", arguments.settings, "A setting of the methods, or of one as METHOD.KEY")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
}

void add_design_options(CLI::App& command, EvaluateArguments& arguments, Console& console) {
  commands::EvaluateRequest& request = arguments.request;
  CLI::Option* folds =
      command
          .add_option("--folds", arguments.folds,
                      "A number of stratified folds, leave-one-out, site, or a saved folds.csv")
          ->type_name("K|NAME|FILE")
          ->capture_default_str();
  CLI::Option* test_study =
      command.add_option("--test-study", request.test_study, "Train on STUDY and test on this one")
          ->type_name("STUDY")
          ->excludes(folds);
  add_encoding_option(command, request.options.encoding);
  command
      .add_flag("--distinct-infants", request.options.distinct_infants,
                "A name that both studies use means two different children")
      ->needs(test_study);
  command.add_flag("!--no-rebalance", request.options.rebalance,
                   "Learn from every infant outside a fold, which can bias the pooled AUC");
  add_learning_options(command, request.options, console);
  command.add_option("--seed", request.options.seed, "Seed of the folds and the methods")
      ->capture_default_str();
  command
      .add_flag("--window-folds", request.options.window_folds,
                "Also show the leaking figure that folds of windows would give")
      ->excludes(test_study);
}

void add_report_options(CLI::App& command, commands::EvaluateRequest& request) {
  command.add_flag("!--no-controls", request.options.controls,
                   "Leave out the controls: tracking quality, amount of movement, usable time, "
                   "age, filming set-up and site");
  command
      .add_option("--permutations", request.options.permutations, "Repeat all with shuffled labels")
      ->type_name("N")
      ->check(CLI::Range(0, experiment::kMaxPermutations));
  command
      .add_option("--noise-infants", request.options.noise_infants,
                  "Most infants to test again with noise on their joints; 0 for none")
      ->type_name("N")
      ->check(CLI::NonNegativeNumber)
      ->capture_default_str();
  command
      .add_option("--predictor", request.options.predictors,
                  "A column to stand beside the methods, as in rating, rating=absent,sporadic or "
                  "'points<15'")
      ->type_name("COLUMN")
      ->allow_extra_args(false);
  command
      .add_option("--by", request.options.by, "Compare the scores between the values of a column")
      ->type_name("COLUMN")
      ->allow_extra_args(false);
  command.add_flag("--export-features", request.export_features,
                   "Also write each method's features as CSV");
}

void add_task_options(CLI::App& command, EvaluateArguments& arguments) {
  constexpr const char* kGroup = "On a cluster";
  CLI::Option* list = command
                          .add_flag("--list-parts", arguments.list_tasks,
                                    "Only print the names of the evaluation's parts, one a line")
                          ->group(kGroup);
  command
      .add_option("--part", arguments.task,
                  "Only do this part, for the same command without --part to find")
      ->type_name("NAME")
      ->excludes(list)
      ->group(kGroup);
  command
      .add_flag("--keep-parts", arguments.request.keep_tasks,
                "Leave the parts in the output folder when all is done")
      ->group(kGroup);
}

void run_evaluate(const EvaluateArguments& arguments, Console& console) {
  const commands::EvaluateRequest& request = arguments.request;
  if (arguments.list_tasks) {
    for (const std::string& name : commands::list_tasks(request)) {
      fmt::print("{}\n", name);
    }
  } else if (arguments.task) {
    commands::do_task(request, *arguments.task, console.progress());
  } else {
    const Evaluation found = telling_what_is_kept(commands::tasks_folder(request), console, [&] {
      return commands::evaluate_to_folder(request, console.progress());
    });
    tell_evaluation(found.details->figures, request.output, console);
  }
}

}  // namespace

void add_evaluate_command(CLI::App& app, Context& context) {
  auto arguments = std::make_shared<EvaluateArguments>();
  CLI::App* command =
      app.add_subcommand("evaluate", "Test screening methods and controls on held-out infants");
  add_subject_options(*command, *arguments);
  add_design_options(*command, *arguments, context.console);
  add_report_options(*command, arguments->request);
  add_task_options(*command, *arguments);
  command->footer(methods::describe_methods);
  command->callback([arguments, &context] {
    EvaluateOptions& options = arguments->request.options;
    options.methods = methods_named(arguments->methods, arguments->settings);
    options.folds = arguments->folds;
    options.threads = context.threads;
    run_evaluate(*arguments, context.console);
  });
}

}  // namespace kinfant::cli
