#include "cli/analyze_options.h"

#include "cli/pose_options.h"

namespace kinfant {

void add_analyze_options(CLI::App& command, AnalyzeOptions& options) {
  command
      .add_option("--min-usable", options.min_usable_s,
                  "Least trusted time for a recording to be assessable")
      ->type_name("SECONDS")
      ->capture_default_str();
  add_pose_options(command, options.poses);
}

}  // namespace kinfant
