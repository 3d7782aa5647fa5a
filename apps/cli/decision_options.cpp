#include "cli/decision_options.h"

namespace kinfant {

void add_decision_options(CLI::App& command, DecisionOptions& options) {
  command
      .add_option_function<std::string>(
          "--threshold",
          [&options](const std::string& rule) { options = with_threshold_rule(options, rule); },
          "Score above which an infant is positive: a number (default: 0.5), or learned from the "
          "training infants as youden, sensitivity=0.9 or specificity=0.9")
      ->type_name("RULE");
  command.add_flag("--calibrate", options.calibrate,
                   "Turn scores into probabilities, learned from the training infants");
}

}  // namespace kinfant
