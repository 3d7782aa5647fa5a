#pragma once

#include <stop_token>

namespace kinfant::cli {

/// Makes SIGINT, SIGTERM and SIGHUP request a stop of the token. A second signal of the same kind
/// ends the process.
[[nodiscard]] std::stop_token stop_on_signals();

}  // namespace kinfant::cli
