#pragma once

#include <stdexcept>

namespace kinfant {

/// The user asked to stop. It unwinds the stack, so that temporary files are removed.
class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("Interrupted.") {}
};

/// Makes SIGINT, SIGTERM and SIGHUP ask for a stop. A second such signal ends the process.
void catch_interrupts();

[[nodiscard]] bool interrupted();

void throw_if_interrupted();

}  // namespace kinfant
