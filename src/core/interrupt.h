#pragma once

#include <stop_token>

#include "kinfant/error.h"

namespace kinfant {

/// While it lives, the work of this thread stops when `token` says so. WorkerPool hands the token
/// on to its tasks. A token that can never stop leaves that of an enclosing scope in force.
class StopScope {
 public:
  explicit StopScope(std::stop_token token);
  StopScope(const StopScope&) = delete;
  StopScope& operator=(const StopScope&) = delete;
  ~StopScope();

 private:
  std::stop_token enclosing_;
};

/// That of the innermost scope, for a thread that works on this one's behalf.
[[nodiscard]] std::stop_token current_stop_token();

[[nodiscard]] bool interrupted();

/// Throws Interrupted, which unwinds the stack, so that temporary files are removed.
void throw_if_interrupted();

}  // namespace kinfant
