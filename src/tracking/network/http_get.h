#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "core/progress.h"

namespace kinfant::tracking {

/// What came of one request.
struct HttpOutcome {
  enum class Kind {
    kComplete,
    kTransient,     // Another try may succeed.
    kTimedOut,      // Likewise, but each takes long.
    kCannotResume,  // The server gives only the whole file.
    kRefused,
  };

  Kind kind = Kind::kComplete;
  std::string bytes;  // All that has arrived, from the file's start.
  std::string cause;  // Of a failure.
  double wait_s = 0;  // How long the server asks to be left alone.
};

/// Asks an HTTP or HTTPS address, once, for the rest of the file that starts with `so_far`. It
/// follows redirects, honours the usual proxy variables, and trusts `certificate_bundle`.
[[nodiscard]] HttpOutcome http_get(const std::string& address, std::string so_far,
                                   std::string_view task, const Progress& progress);

/// The file that SSL_CERT_FILE, CURL_CA_BUNDLE or REQUESTS_CA_BUNDLE names, or else the first of
/// the system's that exists. Empty for libcurl's own.
[[nodiscard]] std::filesystem::path certificate_bundle(
    std::span<const std::string_view> system_bundles);

/// Without any password that the address holds.
[[nodiscard]] std::string host_of(const std::string& address);

}  // namespace kinfant::tracking
