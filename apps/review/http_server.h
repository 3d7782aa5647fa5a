#pragma once

#include <memory>
#include <string>

#include "review/http.h"

namespace kinfant::review {

/// Listens on the loopback address, from its construction to its destruction, and passes the
/// requests that `admit` lets in to a handler, on several threads at once.
///
/// What the handler throws becomes a plain-text reply: an InputError with status 400.
class HttpServer {
 public:
  /// Port 0 takes any free one. Throws InputError if the port cannot be had.
  HttpServer(int port, HttpHandler handler);
  ~HttpServer();

  /// With the token.
  [[nodiscard]] std::string address() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace kinfant::review
