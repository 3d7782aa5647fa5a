#include "core/interrupt.h"

#include <utility>

namespace kinfant {
namespace {

thread_local std::stop_token innermost_token;

}  // namespace

StopScope::StopScope(std::stop_token token) : enclosing_(innermost_token) {
  if (token.stop_possible()) {
    innermost_token = std::move(token);
  }
}

StopScope::~StopScope() { innermost_token = std::move(enclosing_); }

std::stop_token current_stop_token() { return innermost_token; }

bool interrupted() { return innermost_token.stop_requested(); }

void throw_if_interrupted() {
  if (interrupted()) {
    throw Interrupted();
  }
}

}  // namespace kinfant
