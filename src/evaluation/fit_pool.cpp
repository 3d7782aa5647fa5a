#include "evaluation/fit_pool.h"

#include <algorithm>
#include <utility>

namespace kinfant::evaluation {
namespace {

double share_done(double done, double total) { return total > 0 ? std::min(done / total, 1.0) : 0; }

}  // namespace

int concurrent_fits(const methods::Learner& method, std::span<const methods::Example> examples) {
  constexpr double kBudgetBytes = 1.5e9;
  constexpr double kCopiesPerFit = 8;  // Scaled, in doubles, and split again inside the method.
  constexpr double kMostFits = 1024;
  double feature_bytes = 1;
  for (const methods::Example& example : examples) {
    feature_bytes += example.features->values.values.size() * sizeof(float);
  }
  const double fit_bytes = method.fit_bytes() + kCopiesPerFit * feature_bytes;
  return static_cast<int>(std::clamp(kBudgetBytes / fit_bytes, 1.0, kMostFits));
}

Progress progress_between(const Progress& whole, std::string name, double from, double to) {
  return [whole, name = std::move(name), from, to](std::string_view, double done, double total) {
    report_progress(whole, name, from + share_done(done, total) * (to - from), 1);
  };
}

SummedProgress::SummedProgress(Progress whole, std::string name, int part_count)
    : whole_(std::move(whole)), name_(std::move(name)), shares_(part_count) {}

Progress SummedProgress::of_task(int task) {
  return [this, task](std::string_view, double done, double total) {
    const std::scoped_lock lock(mutex_);
    const double share = share_done(done, total);
    sum_ += share - std::exchange(shares_[task], share);
    report_progress(whole_, name_, sum_, shares_.size());
  };
}

}  // namespace kinfant::evaluation
