#include "review/http_server.h"

#include <httplib.h>

#include <thread>

#include "core/error.h"
#include "core/interrupt.h"
#include "core/limits.h"
#include "review/guard.h"

namespace kinfant::review {
namespace {

using Routing = httplib::Server::HandlerResponse;

constexpr const char* kPolicyHeader = "Content-Security-Policy";
constexpr const char* kAppPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; media-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'";
constexpr const char* kSelfContainedPolicy =
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; sandbox allow-scripts allow-modals";

// A browser keeps six connections open, each of which holds a thread.
constexpr int kThreads = 8;
constexpr int kMostThreads = 64;
constexpr int kReadTimeoutS = 15;  // A video may be read from a slow network drive.

void send(HttpReply reply, httplib::Response& response) {
  // Left unset, the status becomes 200 or 206 as the request's range demands.
  if (reply.status != HttpStatus::kOk) {
    response.status = static_cast<int>(reply.status);
  }
  if (reply.self_contained) {
    response.headers.erase(kPolicyHeader);
    response.set_header(kPolicyHeader, kSelfContainedPolicy);
  }
  if (reply.file.empty()) {
    response.set_content(std::move(reply.body), reply.type);
  } else {
    response.set_header("Accept-Ranges", "bytes");
    response.set_file_content(reply.file, reply.type);
  }
}

HttpReply reply_to(const std::exception_ptr& thrown) {
  const auto text = [](HttpStatus status, std::string message) {
    return HttpReply{status, "text/plain; charset=utf-8", std::move(message)};
  };
  try {
    std::rethrow_exception(thrown);
  } catch (const HttpError& error) {
    return text(error.status(), error.what());
  } catch (const InputError& error) {
    return text(HttpStatus::kBadRequest, error.what());
  } catch (const Interrupted&) {
    return text(HttpStatus::kOurFault, "Kinfant is stopping.");
  } catch (const std::filesystem::filesystem_error& error) {
    return text(HttpStatus::kOurFault,
                fmt::format("{}: {}.", error.path1().string(), error.code().message()));
  } catch (const std::exception& error) {
    return text(HttpStatus::kOurFault,
                fmt::format("Internal error, please report it: {}", error.what()));
  }
}

/// A body's length is then known before any of it is read.
void require_plain_post(const httplib::Request& request) {
  if (request.method != "POST") {
    throw HttpError(HttpStatus::kMethodNotAllowed, "Only GET and POST are answered.");
  }
  if (!request.has_header("Content-Length") || request.has_header("Transfer-Encoding")) {
    throw HttpError(HttpStatus::kLengthRequired, "The request must state its length.");
  }
  if (request.is_multipart_form_data() || request.has_header("Content-Encoding")) {
    throw HttpError(HttpStatus::kUnsupportedType, "The request's body must be sent as it is.");
  }
}

void read_body(const httplib::ContentReader& reader, std::uintmax_t bytes, const BodySink& sink) {
  std::uintmax_t received = 0;
  const bool ended = reader([&](const char* data, std::size_t size) {
    throw_if_interrupted();
    sink({data, size});
    received += size;
    return true;
  });
  if (!ended || received != bytes) {
    throw HttpError(HttpStatus::kBadRequest, "The upload broke off. Nothing was kept.");
  }
}

}  // namespace

class HttpServer::State {
 public:
  State(int port, HttpHandler handler) : handler_(std::move(handler)) {
    configure();
    route();
    const std::string host(kLoopbackAddress);
    port_ = port == 0 ? server_.bind_to_any_port(host) : port;
    if (port_ < 0 || (port != 0 && !server_.bind_to_port(host, port))) {
      throw input_error(
          "Port {} cannot be used: {}. Choose another with --port, or leave that out.", port,
          std::generic_category().message(errno));
    }
    listener_ = std::jthread([this] { server_.listen_after_bind(); });
    server_.wait_until_ready();
  }

  ~State() { server_.stop(); }

  [[nodiscard]] std::string address() const {
    return fmt::format("http://{}:{}/{}/", kLoopbackAddress, port_, token_);
  }

 private:
  void configure() {
    // The library's default, SO_REUSEPORT, would let a second program share the port.
    server_.set_socket_options([](int socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    server_.new_task_queue = [] { return new httplib::ThreadPool(kThreads, kMostThreads); };
    server_.set_tcp_nodelay(true);
    server_.set_read_timeout(kReadTimeoutS);
    server_.set_payload_max_length(kMaxVideoBytes);
    server_.set_default_headers({{kPolicyHeader, kAppPolicy},
                                 {"Cache-Control", "no-store"},
                                 {"Cross-Origin-Resource-Policy", "same-origin"},
                                 {"Referrer-Policy", "same-origin"},
                                 {"X-Content-Type-Options", "nosniff"}});
  }

  void route() {
    server_.set_exception_handler(
        [](const httplib::Request&, httplib::Response& response, const std::exception_ptr& thrown) {
          send(reply_to(thrown), response);
        });
    server_.set_pre_routing_handler(
        [this](const httplib::Request& request, httplib::Response& response) {
          const HttpRequest ours = admitted(request);
          if (request.method == "GET" || request.method == "HEAD") {
            send(handle(ours), response);
            return Routing::Handled;
          }
          require_plain_post(request);
          return Routing::Unhandled;
        });
    server_.Post(R"([\s\S]*)", [this](const httplib::Request& request, httplib::Response& response,
                                      const httplib::ContentReader& reader) {
      HttpRequest ours = admitted(request);
      ours.post = true;
      ours.body_bytes = request.get_header_value_u64("Content-Length");
      ours.read_body = [&](const BodySink& sink) { read_body(reader, ours.body_bytes, sink); };
      send(handle(ours), response);
    });
  }

  [[nodiscard]] HttpRequest admitted(const httplib::Request& request) const {
    const std::string host = request.get_header_value("Host");
    RequestHead head{.path = request.path, .host = host};
    if (request.has_header("Origin")) {
      head.origin = request.get_header_value("Origin");
    }
    return {.path = admit(head, token_, port_),
            .query = {request.params.begin(), request.params.end()}};
  }

  [[nodiscard]] HttpHandler::result_type handle(const HttpRequest& request) const {
    const StopScope scope(stop_);
    return handler_(request);
  }

  HttpHandler handler_;
  std::stop_token stop_ = current_stop_token();
  std::string token_ = new_token();
  int port_ = 0;
  httplib::Server server_;
  std::jthread listener_;  // Last, so that it ends before the rest is destroyed.
};

HttpServer::HttpServer(int port, HttpHandler handler)
    : state_(std::make_unique<State>(port, std::move(handler))) {}

HttpServer::~HttpServer() = default;

std::string HttpServer::address() const { return state_->address(); }

}  // namespace kinfant::review
