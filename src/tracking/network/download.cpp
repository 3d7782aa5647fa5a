#include "tracking/network/download.h"

#include <curl/curl.h>
#include <zip.h>

#include <array>
#include <cstdlib>
#include <exception>
#include <fstream>
#include <memory>

#include "core/error.h"
#include "tracking/network/onnx_session.h"

namespace kinfant {
namespace {

constexpr long kPatienceS = 30;

struct Transfer {
  std::ofstream file;
  std::string_view task;
  const Progress& progress;
  std::exception_ptr failure;  // An exception must not cross libcurl's frames.
};

std::size_t on_data(char* data, std::size_t /*size*/, std::size_t count, void* transfer) {
  return static_cast<Transfer*>(transfer)->file.write(data, count) ? count : 0;
}

int on_progress(void* pointer, curl_off_t total, curl_off_t done, curl_off_t /*to_send*/,
                curl_off_t /*sent*/) {
  auto* transfer = static_cast<Transfer*>(pointer);
  try {
    report_progress(transfer->progress, transfer->task, done, total);
    return 0;
  } catch (...) {
    transfer->failure = std::current_exception();
    return 1;
  }
}

}  // namespace

void download(const std::string& address, const std::filesystem::path& destination,
              std::string_view task, const Progress& progress) {
  Transfer transfer{std::ofstream(destination, std::ios::binary), task, progress};
  std::array<char, CURL_ERROR_SIZE> cause{};
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl(curl_easy_init(),
                                                                 curl_easy_cleanup);
  const auto set = [&](CURLoption option, auto value) {
    curl_easy_setopt(curl.get(), option, value);
  };
  set(CURLOPT_URL, address.c_str());
  set(CURLOPT_PROTOCOLS_STR, "http,https");
  set(CURLOPT_FOLLOWLOCATION, 1L);
  set(CURLOPT_FAILONERROR, 1L);
  set(CURLOPT_MAXFILESIZE_LARGE, curl_off_t{kMaxNetworkBytes});
  set(CURLOPT_CONNECTTIMEOUT, kPatienceS);
  set(CURLOPT_LOW_SPEED_LIMIT, 1L);
  set(CURLOPT_LOW_SPEED_TIME, kPatienceS);
  set(CURLOPT_ERRORBUFFER, cause.data());
  set(CURLOPT_WRITEFUNCTION, on_data);
  set(CURLOPT_WRITEDATA, &transfer);
  set(CURLOPT_NOPROGRESS, 0L);
  set(CURLOPT_XFERINFOFUNCTION, on_progress);
  set(CURLOPT_XFERINFODATA, &transfer);
  if (const char* certificates = std::getenv("SSL_CERT_FILE")) {
    set(CURLOPT_CAINFO, certificates);
  }

  const CURLcode status = curl_easy_perform(curl.get());
  transfer.file.close();
  if (transfer.failure) {
    std::rethrow_exception(transfer.failure);
  }
  if (!transfer.file) {
    throw InputError("{} has no room for it", destination.parent_path().string());
  }
  if (status != CURLE_OK) {
    throw InputError("{}", cause[0] != 0 ? cause.data() : curl_easy_strerror(status));
  }
}

std::string read_from_zip(const std::filesystem::path& archive, const std::string& name) {
  const std::unique_ptr<zip_t, decltype(&zip_discard)> zip(
      zip_open(archive.c_str(), ZIP_RDONLY, nullptr), zip_discard);
  zip_stat_t entry;
  if (!zip || zip_stat(zip.get(), name.c_str(), ZIP_FL_NODIR, &entry) != 0 ||
      entry.size > kMaxNetworkBytes) {
    throw InputError("what arrived is not a zip archive that holds {}", name);
  }
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
      zip_fopen_index(zip.get(), entry.index, 0), zip_fclose);
  std::string content(entry.size, '\0');
  if (!file || zip_fread(file.get(), content.data(), content.size()) != std::ssize(content)) {
    throw InputError("the zip archive that arrived is damaged");
  }
  return content;
}

}  // namespace kinfant
