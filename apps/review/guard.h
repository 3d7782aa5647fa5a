#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace kinfant::review {

inline constexpr std::string_view kLoopbackAddress = "127.0.0.1";

/// 128 random bits as hexadecimal digits.
[[nodiscard]] std::string new_token();

struct RequestHead {
  std::string_view path;
  std::string_view host;
  std::optional<std::string> origin;
};

/// What follows the token in the path. Throws HttpError unless the path starts with the token,
/// the host is this machine by a name that no DNS server decides, and any origin is that host.
///
/// The token is in the path, where every relative address inherits it. A cookie would be sent to
/// every other port of the machine too.
[[nodiscard]] std::string admit(const RequestHead& head, std::string_view token, int port);

}  // namespace kinfant::review
