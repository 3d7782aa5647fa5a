#pragma once

#include <CLI/CLI.hpp>
#include <string>

#include "kinfant/control.h"

namespace kinfant::cli {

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

}  // namespace kinfant::cli
