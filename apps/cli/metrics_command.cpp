#include <memory>

#include "cli/commands.h"
#include "cli/evaluation_summary.h"
#include "cli/shared_options.h"
#include "commands/metrics.h"

namespace kinfant::cli {

void add_metrics_command(CLI::App& app, Context& context) {
  auto request = std::make_shared<commands::MetricsRequest>();
  CLI::App* command =
      app.add_subcommand("metrics", "Score predictions from any source as evaluate scores its own");
  command
      ->add_option("predictions", request->predictions,
                   "Table with the columns method, infant, label and score")
      ->type_name("PREDICTIONS.csv")
      ->required();
  add_required_path(*command, "-o,--output", request->output, "DIR",
                    "Folder for report.html and evaluation.json");
  command->add_option("--positive", request->options.positive, "Class that a high score speaks for")
      ->type_name("VALUE");
  command->add_option("--threshold", request->options.threshold,
                      "Score above which an infant is positive (default: the file's own, or 0.5)");
  command
      ->add_option("--by", request->options.by, "Compare the scores between the values of a column")
      ->type_name("COLUMN")
      ->allow_extra_args(false);
  add_encoding_option(*command, request->options.encoding);
  command->callback([request, &context] {
    tell_evaluation(commands::score_predictions(*request), request->output, context.console);
  });
}

}  // namespace kinfant::cli
