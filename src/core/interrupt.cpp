#include "core/interrupt.h"

#include <atomic>
#include <csignal>

namespace kinfant {
namespace {

std::atomic<bool> stop_requested = false;

void request_stop(int /*signal*/) { stop_requested = true; }

}  // namespace

void catch_interrupts() {
  struct sigaction action = {};
  action.sa_handler = request_stop;
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction inherited = {};
    sigaction(signal, nullptr, &inherited);
    // An overnight run under nohup must outlive its terminal.
    if (signal != SIGHUP || inherited.sa_handler != SIG_IGN) {
      sigaction(signal, &action, nullptr);
    }
  }
}

bool interrupted() { return stop_requested; }

void throw_if_interrupted() {
  if (interrupted()) {
    throw Interrupted();
  }
}

}  // namespace kinfant
