#include "cli/learning_options.h"

#include "cli/device_option.h"

namespace kinfant::cli {

void add_learning_options(CLI::App& command, evaluation::CrossValidationOptions& options) {
  command
      .add_option_function<std::string>(
          "--threshold",
          [&options](const std::string& rule) {
            options.decision = evaluation::with_threshold_rule(options.decision, rule);
          },
          "Score above which an infant is positive: a number (default: 0.5), or learned from the "
          "training infants as youden, sensitivity=0.9 or specificity=0.9")
      ->type_name("RULE");
  command.add_flag("--calibrate", options.decision.calibrate,
                   "Turn scores into probabilities, learned from the training infants");
  add_device_option(command, options.device);
}

}  // namespace kinfant::cli
