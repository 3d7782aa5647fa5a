#pragma once

#include <CLI/CLI.hpp>

#include <string>

#include "kinfant/control.h"
#include "kinfant/track_video.h"

namespace kinfant::cli {

/// Declares a path that must be given. `kind`, such as DIR, stands for it in the help.
template <typename Paths>
void add_required_path(CLI::App& command, const char* name, Paths& path, const char* kind,
                       const char* help) {
  command.add_option(name, path, help)->type_name(kind)->required();
}

/// Declares --device. `device` must live as long as `command`.
inline CLI::Option* add_device_option(CLI::App& command, Device& device) {
  return command
      .add_option_function<std::string>(
          "--device",
          [&device](const std::string& name) {
            device = name == "cuda" ? Device::kCuda : Device::kCpu;
          },
          "Where networks run (default: cpu)")
      ->check(CLI::IsMember({"cpu", "cuda"}));
}

inline constexpr const char* kTrackingGroup = "Tracking a video";

/// Declares --pose-model, --pose-family and --device. `options` must live as long as `command`.
void add_network_options(CLI::App& command, NetworkOptions& options);

inline void add_where_option(CLI::App& command, std::vector<std::string>& where) {
  command
      .add_option("--where", where,
                  "Use only the recordings with this value; repeatable. Several values of one "
                  "column are alternatives.")
      ->type_name("COLUMN=VALUE")
      ->allow_extra_args(false);
}

/// For every command that reads a table which a spreadsheet may have saved.
inline CLI::Option* add_encoding_option(CLI::App& command, std::string& encoding) {
  return command
      .add_option("--encoding", encoding,
                  "Of a table that is not UTF-8 and has no byte-order mark, such as windows-1252")
      ->type_name("NAME");
}

}  // namespace kinfant::cli
