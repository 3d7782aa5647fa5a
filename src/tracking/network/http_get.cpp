#include "tracking/network/http_get.h"

#include <curl/curl.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <exception>
#include <memory>

#include "core/version.h"
#include "tracking/network/onnx_session.h"

namespace kinfant::tracking {
namespace {

using Kind = HttpOutcome::Kind;

constexpr long kConnectPatienceS = 15;
constexpr long kSilencePatienceS = 30;

// A hospital's own authority is in the system's bundle, and not in the one that comes with libcurl.
// With OpenSSL on Linux, CURLSSLOPT_NATIVE_CA does not find it.
constexpr auto kSystemBundles = std::to_array<std::string_view>({
    "/etc/ssl/certs/ca-certificates.crt",  // Debian, Ubuntu, Arch
    "/etc/pki/tls/certs/ca-bundle.crt",    // Red Hat
    "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",
    "/etc/ssl/ca-bundle.pem",  // SUSE
    "/etc/ssl/cert.pem",
});

/// Null if it is unset or empty.
const char* variable_if_set(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != 0 ? value : nullptr;
}

struct Transfer {
  std::string bytes;
  curl_off_t resumed_from = 0;
  std::string_view task;
  const Progress& progress;
  std::exception_ptr failure;  // An exception must not cross libcurl's frames.
};

std::size_t on_data(char* data, std::size_t /*size*/, std::size_t count, void* pointer) {
  auto* transfer = static_cast<Transfer*>(pointer);
  try {
    transfer->bytes.append(data, count);
    return count;
  } catch (...) {
    transfer->failure = std::current_exception();
    return CURL_WRITEFUNC_ERROR;
  }
}

int on_progress(void* pointer, curl_off_t total, curl_off_t done, curl_off_t /*to_send*/,
                curl_off_t /*sent*/) {
  auto* transfer = static_cast<Transfer*>(pointer);
  const curl_off_t before = transfer->resumed_from;
  try {
    report_progress(transfer->progress, transfer->task, before + done,
                    total > 0 ? before + total : 0);
    return 0;
  } catch (...) {
    transfer->failure = std::current_exception();
    return 1;
  }
}

template <typename Value>
Value info(CURL* curl, CURLINFO name) {
  Value value{};
  curl_easy_getinfo(curl, name, &value);
  return value;
}

/// By Retry-After or, as the hub documents it, by a header such as `RateLimit:
/// "resolvers";r=0;t=55`.
double asked_wait_s(CURL* curl) {
  const auto retry_after_s = info<curl_off_t>(curl, CURLINFO_RETRY_AFTER);
  curl_header* header = nullptr;
  if (retry_after_s > 0 || info<long>(curl, CURLINFO_RESPONSE_CODE) != 429 ||
      curl_easy_header(curl, "RateLimit", 0, CURLH_HEADER, -1, &header) != CURLHE_OK) {
    return static_cast<double>(retry_after_s);
  }
  std::string limit = header->value;
  std::erase(limit, ' ');
  constexpr std::string_view kReset = ";t=";
  const std::size_t at = limit.find(kReset);
  return at == std::string::npos
             ? 0
             : static_cast<double>(std::strtol(&limit[at + kReset.size()], nullptr, 10));
}

Kind kind_of_status(long status) {
  return status == 408 || status == 429 || status >= 500 ? Kind::kTransient : Kind::kRefused;
}

/// 0 unless a proxy would not connect to the host.
long proxy_refusal(CURL* curl) {
  const long status = info<long>(curl, CURLINFO_HTTP_CONNECTCODE);
  return status >= 400 ? status : 0;
}

Kind kind_of(CURLcode code, CURL* curl) {
  if (code != CURLE_OK && proxy_refusal(curl) != 0) {
    return kind_of_status(proxy_refusal(curl));
  }
  switch (code) {
    case CURLE_OK:
      return Kind::kComplete;
    case CURLE_HTTP_RETURNED_ERROR:
      return kind_of_status(info<long>(curl, CURLINFO_RESPONSE_CODE));
    case CURLE_OPERATION_TIMEDOUT:
      return Kind::kTimedOut;
    case CURLE_RANGE_ERROR:
      return Kind::kCannotResume;
    case CURLE_FILESIZE_EXCEEDED:
    case CURLE_PEER_FAILED_VERIFICATION:
    case CURLE_SSL_CACERT_BADFILE:
    case CURLE_TOO_MANY_REDIRECTS:
    case CURLE_UNSUPPORTED_PROTOCOL:
    case CURLE_URL_MALFORMAT:
      return Kind::kRefused;
    default:
      return Kind::kTransient;
  }
}

void set_certificates(CURL* curl) {
  if (const std::filesystem::path bundle = certificate_bundle(kSystemBundles); !bundle.empty()) {
    curl_easy_setopt(curl, CURLOPT_CAINFO, bundle.c_str());
    curl_easy_setopt(curl, CURLOPT_PROXY_CAINFO, bundle.c_str());
  }
  if (const char* folder = variable_if_set("SSL_CERT_DIR")) {
    curl_easy_setopt(curl, CURLOPT_CAPATH, folder);
    curl_easy_setopt(curl, CURLOPT_PROXY_CAPATH, folder);
  }
}

}  // namespace

HttpOutcome http_get(const std::string& address, std::string so_far, std::string_view task,
                     const Progress& progress) {
  const curl_off_t start = std::ssize(so_far);
  Transfer transfer{std::move(so_far), start, task, progress};
  std::array<char, CURL_ERROR_SIZE> detail{};
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl(curl_easy_init(),
                                                                 curl_easy_cleanup);
  const auto set = [&](CURLoption option, auto value) {
    curl_easy_setopt(curl.get(), option, value);
  };
  set(CURLOPT_URL, address.c_str());
  set(CURLOPT_USERAGENT, fmt::format("kinfant/{}", version()).c_str());
  set(CURLOPT_PROTOCOLS_STR, "http,https");
  set(CURLOPT_FOLLOWLOCATION, 1L);
  set(CURLOPT_FAILONERROR, 1L);
  set(CURLOPT_RESUME_FROM_LARGE, start);
  set(CURLOPT_MAXFILESIZE_LARGE, std::max(curl_off_t{kMaxNetworkBytes} - start, curl_off_t{1}));
  set(CURLOPT_CONNECTTIMEOUT, kConnectPatienceS);
  set(CURLOPT_LOW_SPEED_LIMIT, 1L);
  set(CURLOPT_LOW_SPEED_TIME, kSilencePatienceS);
  set(CURLOPT_ERRORBUFFER, detail.data());
  set(CURLOPT_WRITEFUNCTION, on_data);
  set(CURLOPT_WRITEDATA, &transfer);
  set(CURLOPT_NOPROGRESS, 0L);
  set(CURLOPT_XFERINFOFUNCTION, on_progress);
  set(CURLOPT_XFERINFODATA, &transfer);
  set_certificates(curl.get());

  const CURLcode code = curl_easy_perform(curl.get());
  if (transfer.failure) {
    std::rethrow_exception(transfer.failure);
  }
  HttpOutcome outcome{.kind = kind_of(code, curl.get()), .bytes = std::move(transfer.bytes)};
  if (code != CURLE_OK) {
    outcome.cause = detail[0] != 0 ? detail.data() : curl_easy_strerror(code);
    if (proxy_refusal(curl.get()) != 0) {
      outcome.cause =
          fmt::format("the proxy refuses it, with status {}", proxy_refusal(curl.get()));
    }
    outcome.wait_s = asked_wait_s(curl.get());
    if (const char* last = info<char*>(curl.get(), CURLINFO_EFFECTIVE_URL);
        last != nullptr && host_of(last) != host_of(address)) {
      outcome.cause = fmt::format("it redirects to {}: {}", host_of(last), outcome.cause);
    }
  }
  return outcome;
}

std::filesystem::path certificate_bundle(std::span<const std::string_view> system_bundles) {
  for (const char* name : {"SSL_CERT_FILE", "CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE"}) {
    if (const char* file = variable_if_set(name)) {
      return file;
    }
  }
  const auto found = std::ranges::find_if(system_bundles, [](std::string_view file) {
    std::error_code unreadable;
    return std::filesystem::is_regular_file(file, unreadable);
  });
  return found == system_bundles.end() ? "" : *found;
}

std::string host_of(const std::string& address) {
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> url(curl_url(), curl_url_cleanup);
  char* host = nullptr;
  if (curl_url_set(url.get(), CURLUPART_URL, address.c_str(),
                   CURLU_GUESS_SCHEME | CURLU_NON_SUPPORT_SCHEME) != CURLUE_OK ||
      curl_url_get(url.get(), CURLUPART_HOST, &host, 0) != CURLUE_OK) {
    return "an address without a host";
  }
  return std::unique_ptr<char, decltype(&curl_free)>(host, curl_free).get();
}

}  // namespace kinfant::tracking
