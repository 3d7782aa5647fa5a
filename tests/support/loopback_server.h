#pragma once

#include <arpa/inet.h>
#include <fmt/format.h>
#include <gtest/gtest.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace kinfant {

/// Gives each request on the loopback address the next of its answers, and then the last again. It
/// closes the connection after each.
class LoopbackServer {
 public:
  explicit LoopbackServer(std::vector<std::string> answers) : answers_(std::move(answers)) {
    setenv("no_proxy", "*", 1);  // No request leaves this machine through the user's proxy.
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    EXPECT_EQ(bind(socket_, generic, size), 0);
    listen(socket_, 1);
    getsockname(socket_, generic, &size);
    port_ = ntohs(address.sin_port);
    thread_ = std::thread([this] { serve(); });
  }

  ~LoopbackServer() {
    shutdown(socket_, SHUT_RDWR);
    thread_.join();
    close(socket_);
  }

  [[nodiscard]] std::string address(std::string_view host = "127.0.0.1") const {
    return fmt::format("http://{}:{}/file", host, port_);
  }

  /// With their headers.
  [[nodiscard]] std::vector<std::string> requests() const {
    const std::scoped_lock lock(mutex_);
    return requests_;
  }

 private:
  void serve() {
    for (int client = 0; (client = accept(socket_, nullptr, nullptr)) >= 0; close(client)) {
      std::array<char, 4096> request{};
      EXPECT_GT(read(client, request.data(), request.size() - 1), 0);
      const std::scoped_lock lock(mutex_);
      const std::string& answer = answers_[std::min(requests_.size(), answers_.size() - 1)];
      requests_.emplace_back(request.data());
      send(client, answer.data(), answer.size(), MSG_NOSIGNAL);
    }
  }

  std::vector<std::string> answers_;
  int socket_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  int port_ = 0;
  mutable std::mutex mutex_;
  std::vector<std::string> requests_;
  std::thread thread_;
};

/// `headers` are whole lines. The body breaks off `missing` bytes before its announced end.
inline std::string http_answer(int status, std::string_view body = "",
                               std::string_view headers = "", std::size_t missing = 0) {
  return fmt::format("HTTP/1.1 {} X\r\nConnection: close\r\n{}Content-Length: {}\r\n\r\n{}", status,
                     headers, body.size() + missing, body);
}

}  // namespace kinfant
