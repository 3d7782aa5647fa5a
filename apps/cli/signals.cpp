#include "cli/signals.h"

#include <csignal>

namespace kinfant::cli {
namespace {

// With no stop_callback on it, a request is one atomic exchange, and so is safe in a handler.
std::stop_source signalled;

void request_stop(int /*signal*/) { signalled.request_stop(); }

}  // namespace

std::stop_token stop_on_signals() {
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
  return signalled.get_token();
}

}  // namespace kinfant::cli
