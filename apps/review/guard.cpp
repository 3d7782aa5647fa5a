#include "review/guard.h"

#include <fmt/ranges.h>
#include <openssl/crypto.h>
#include <openssl/rand.h>

#include <array>

#include "review/http.h"

namespace kinfant::review {
namespace {

bool is_own_host(std::string_view host, int port) {
  constexpr int kUnwrittenPort = 80;
  const std::string suffix = port == kUnwrittenPort ? "" : fmt::format(":{}", port);
  return host == fmt::format("{}{}", kLoopbackAddress, suffix) || host == "localhost" + suffix;
}

}  // namespace

std::string new_token() {
  std::array<unsigned char, 16> bytes{};
  if (RAND_bytes(bytes.data(), bytes.size()) != 1) {
    throw std::runtime_error("The system gives no random numbers.");
  }
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

std::string admit(const RequestHead& head, std::string_view token, int port) {
  if (!is_own_host(head.host, port) ||
      (head.origin && *head.origin != fmt::format("http://{}", head.host))) {
    throw HttpError(HttpStatus::kForbidden, "Kinfant answers only its own pages on this computer.");
  }
  const std::string prefix = fmt::format("/{}/", token);
  if (head.path.size() < prefix.size() ||
      CRYPTO_memcmp(head.path.data(), prefix.data(), prefix.size()) != 0) {
    throw HttpError(HttpStatus::kForbidden,
                    "Open the whole address that Kinfant printed when it started. It is a new one "
                    "each time.");
  }
  return std::string(head.path.substr(prefix.size()));
}

}  // namespace kinfant::review
