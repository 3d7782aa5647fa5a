#include "review/work/copy_maker.h"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "review/work/child_program.h"

namespace kinfant::review {
namespace {

/// Whoever has not asked for this long has gone to another page.
constexpr std::chrono::seconds kPatience(3);

}  // namespace

CopyMaker::CopyMaker(const std::filesystem::path& study, std::vector<std::string> kinfant)
    : command_(std::move(kinfant)) {
  command_.insert(command_.end(), {"review", study, "--prepare-video"});
  worker_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
}

CopyState CopyMaker::await(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  if (const auto problem = problems_.extract(key)) {
    return {.problem = problem.mapped()};
  }
  jobs_[key].asked_at = Clock::now();
  woken_.notify_one();
  return {.share = jobs_[key].share};
}

void CopyMaker::make_ahead(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  jobs_.try_emplace(key);
  woken_.notify_one();
}

void CopyMaker::drop(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  jobs_.erase(key);
  problems_.erase(key);
}

std::string CopyMaker::most_wanted() const {
  return std::ranges::max_element(jobs_, {}, [](const auto& job) { return job.second.asked_at; })
      ->first;
}

bool CopyMaker::should_yield(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  return !jobs_.contains(key) || jobs_[most_wanted()].asked_at > jobs_[key].asked_at + kPatience;
}

void CopyMaker::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (woken_.wait(lock, stop, [this] { return !jobs_.empty(); }) && !stop.stop_requested()) {
    const std::string key = most_wanted();
    const auto on_report = [&](const std::string& line) {
      const auto report = nlohmann::json::parse(line, nullptr, /*allow_exceptions=*/false);
      const std::scoped_lock report_lock(mutex_);
      if (jobs_.contains(key)) {
        jobs_[key].share = report.is_object() ? report.value("share", 0.0) : 0;
      }
    };
    ProgramRun run{command_, on_report, [&] { return stop.stop_requested() || should_yield(key); }};
    run.command.push_back(key);
    lock.unlock();
    const ProgramOutcome outcome = run_program(run);
    lock.lock();
    if (!jobs_.contains(key)) {
      continue;
    }
    if (outcome.stopped) {
      jobs_[key].share = 0;
      continue;
    }
    jobs_.erase(key);
    if (outcome.exit_code != 0) {
      problems_[key] = outcome.message;
    }
  }
}

}  // namespace kinfant::review
