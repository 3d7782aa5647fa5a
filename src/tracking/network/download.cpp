#include "tracking/network/download.h"

#include <fmt/ranges.h>
#include <zip.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <memory>
#include <thread>

#include "core/error.h"
#include "tracking/network/http_get.h"
#include "tracking/network/onnx_session.h"

namespace kinfant::tracking {
namespace {

using Kind = HttpOutcome::Kind;

// Failures in a row, with pauses of 1, 2, 4... seconds. A host that has given a part gets longer.
constexpr int kMostFailures = 4;
constexpr int kMostFailuresMidway = 7;
constexpr int kMostRequests = 200;

constexpr double kShortWaitS = 10;          // Rather than turn to the next address.
constexpr double kLongestRetryWaitS = 310;  // The hub counts requests in windows of five minutes.

/// How one address has fared.
struct DownloadSource {
  std::string address;
  std::string bytes;
  std::size_t furthest = 0;  // The most bytes that it has ever got to.
  bool resumes = true;
  int requests = 0;
  int failures = 0;
  double wait_s = 0;
  std::string cause;
  bool given_up = false;
};

/// Null once all have been given up.
DownloadSource* next_source(std::vector<DownloadSource>& sources) {
  const auto best = std::ranges::min_element(sources, {}, [](const DownloadSource& source) {
    return std::pair(source.given_up, std::max(source.wait_s, kShortWaitS));
  });
  return best == sources.end() || best->given_up ? nullptr : &*best;
}

void wait_for(const DownloadSource& source, const Progress& progress) {
  constexpr double kStepS = 0.1;
  const std::string task = fmt::format("Trying {} again in {:.0f} s ({})", host_of(source.address),
                                       source.wait_s, source.cause);
  for (int step = 0; step * kStepS < source.wait_s; ++step) {
    report_progress(progress, task, step * kStepS, source.wait_s);
    std::this_thread::sleep_for(std::chrono::duration<double>(kStepS));
  }
}

DownloadSource after_failure(DownloadSource source, HttpOutcome outcome) {
  source.cause = std::move(outcome.cause);
  source.resumes = source.resumes && outcome.kind != Kind::kCannotResume;
  if (outcome.bytes.size() > source.furthest) {
    source.furthest = outcome.bytes.size();
    source.failures = 0;
  } else if (outcome.kind != Kind::kCannotResume) {
    source.failures += outcome.kind == Kind::kTimedOut ? 2 : 1;
  }
  source.bytes = source.resumes ? std::move(outcome.bytes) : "";
  source.wait_s = std::max(outcome.wait_s, std::floor(std::exp2(source.failures - 1)));
  if (source.wait_s > kLongestRetryWaitS) {
    source.cause += fmt::format(", and it asks for a wait of {:.0f} s", source.wait_s);
  }
  source.given_up = outcome.kind == Kind::kRefused || source.wait_s > kLongestRetryWaitS ||
                    ++source.requests == kMostRequests ||
                    source.failures >= (source.furthest > 0 ? kMostFailuresMidway : kMostFailures);
  return source;
}

}  // namespace

std::string download(const DownloadRequest& request, const Progress& progress) {
  std::vector<DownloadSource> sources(request.addresses.size());
  std::ranges::transform(request.addresses, sources.begin(),
                         [](const std::string& address) { return DownloadSource{address}; });
  while (DownloadSource* source = next_source(sources)) {
    if (const double wait_s = source->wait_s; wait_s > 0) {
      request.wait ? request.wait(wait_s) : wait_for(*source, progress);
      for (DownloadSource& each : sources) {
        each.wait_s = std::max(each.wait_s - wait_s, 0.0);
      }
    }
    const bool resumed = !source->bytes.empty();
    const std::string task =
        fmt::format("Downloading {} from {}", request.name, host_of(source->address));
    HttpOutcome outcome = http_get(source->address, std::move(source->bytes), task, progress);
    if (outcome.kind == Kind::kComplete) {
      try {
        return request.unpack(outcome.bytes);
      } catch (const InputError& error) {
        // Its pieces may have been of two files, such as a portal's page and then the right one.
        outcome = {.kind = resumed ? Kind::kCannotResume : Kind::kRefused, .cause = error.what()};
      }
    }
    *source = after_failure(std::move(*source), std::move(outcome));
  }
  std::vector<std::string> lines(sources.size());
  std::ranges::transform(sources, lines.begin(), [](const DownloadSource& source) {
    return fmt::format("  {}: {}", host_of(source.address), source.cause);
  });
  throw input_error("{}", fmt::join(lines, "\n"));
}

std::string read_from_zip(std::string_view archive, const std::string& name) {
  zip_source_t* source = zip_source_buffer_create(archive.data(), archive.size(), 0, nullptr);
  const std::unique_ptr<zip_t, decltype(&zip_discard)> zip(
      zip_open_from_source(source, ZIP_RDONLY, nullptr), zip_discard);
  if (!zip) {
    zip_source_free(source);
  }
  zip_stat_t entry;
  if (!zip || zip_stat(zip.get(), name.c_str(), ZIP_FL_NODIR, &entry) != 0 ||
      entry.size > kMaxNetworkBytes) {
    throw input_error("what arrived is not a zip archive that holds {}", name);
  }
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
      zip_fopen_index(zip.get(), entry.index, 0), zip_fclose);
  std::string content(entry.size, '\0');
  if (!file || zip_fread(file.get(), content.data(), content.size()) != std::ssize(content)) {
    throw input_error("what arrived is a damaged zip archive");
  }
  return content;
}

}  // namespace kinfant::tracking
