#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

#include "cli/commands.h"
#include "cli/shared_options.h"
#include "kinfant/method.h"
#include "methods/method_table.h"

// What `train` and `evaluate` share. `Options` are `TrainOptions` or `EvaluateOptions`.

namespace kinfant::cli {

/// --threshold, --calibrate and --device. `options` must outlive the parsing.
template <typename Options>
void add_learning_options(CLI::App& command, Options& options, Console& console) {
  command
      .add_option(
          "--threshold", options.threshold,
          "Score above which an infant is positive: a number (default: 0.5), or learned from the "
          "training infants as youden, sensitivity=0.9 or specificity=0.9")
      ->type_name("RULE");
  command.add_flag("--calibrate", options.calibrate,
                   "Turn scores into probabilities, learned from the training infants");
  add_device_option(command, options.device);
  options.note = [&console](const std::string& sentence) { console.note("{}", sentence); };
}

/// From --method and --set.
inline std::vector<Method> methods_named(const std::vector<std::string>& names,
                                         const std::vector<std::string>& settings) {
  std::vector<Method> named;
  for (const methods::MethodChoice& choice : methods::choose_methods(names, settings)) {
    named.push_back({choice.info->name, choice.settings.in_effect()});
  }
  return named;
}

}  // namespace kinfant::cli
