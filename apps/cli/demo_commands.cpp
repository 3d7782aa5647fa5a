#include "cli/commands.h"

namespace kinfant::cli {

void add_commands(CLI::App& app, Context& context) {
  add_analyze_command(app, context);
  add_simulate_command(app, context);
  add_models_command(app, context);
}

}  // namespace kinfant::cli
