#pragma once

#include <CLI/CLI.hpp>

#include "formats/read_pose_file.h"

namespace kinfant::cli {

/// Declares --fps, --picture-size, --joint, --skeleton, --person and --subject on a command that
/// reads poses. `options` must live as long as `command`.
void add_pose_options(CLI::App& command, PoseReadOptions& options);

}  // namespace kinfant::cli
