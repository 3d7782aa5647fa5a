#include "evaluation/window_folds.h"

#include <algorithm>
#include <deque>

#include "evaluation/fit_pool.h"
#include "evaluation/learning.h"

namespace kinfant::evaluation {
namespace {

constexpr int kMaxWindows = 60;  // The paper's clips have about 33, and the time grows as a square.
constexpr int kLeakingFolds = 10;

methods::Features single_window(const methods::Features& features, int row) {
  methods::Features window{.values = {.columns = features.values.columns}};
  window.values.append(features.values.row(row));
  if (!features.windows.empty()) {
    window.windows = {features.windows[row]};
  }
  return window;
}

double accuracy_of(const methods::Learner& method, std::span<const methods::Example> windows,
                   std::span<const FoldSplit> splits, const methods::FitOptions& options) {
  const std::vector<HeldOutScore> scores = score_held_out(method, windows, splits, options);
  const auto right = std::ranges::count_if(scores, [&](const HeldOutScore& score) {
    return decide({}, score.class_scores) == windows[score.place].label;
  });
  return static_cast<double>(right) / scores.size();
}

}  // namespace

std::optional<WindowLeak> window_leak(const FoldPlan& plan, const methods::FitOptions& options) {
  std::deque<methods::Features> features;
  std::vector<methods::Example> windows;
  bool has_several = false;
  for (const methods::Example& example : plan.examples) {
    const int rows = example.features->values.rows();
    const int count = std::min(rows, kMaxWindows);
    has_several = has_several || count > 1;
    for (int i = 0; i < count; ++i) {
      features.push_back(single_window(*example.features, (rows - count) / 2 + i));
      windows.emplace_back(example).features = &features.back();
    }
  }
  if (!has_several) {
    return std::nullopt;
  }

  const methods::Learner& method = *plan.ready().method;
  const std::vector<FoldSplit> honest = checked_splits(plan, windows);
  const double honest_share = static_cast<double>(honest.size()) / (honest.size() + kLeakingFolds);
  methods::FitOptions fit = options;
  fit.progress = progress_between(options.progress, "", 0, honest_share);
  WindowLeak leak{.windows = static_cast<int>(windows.size()),
                  .honest_accuracy = accuracy_of(method, windows, honest, fit)};
  for (int next = 0; methods::Example& window : windows) {
    window.infant = window.group = next++;
  }
  fit.progress = progress_between(options.progress, "", honest_share, 1);
  leak.leaking_accuracy = accuracy_of(
      method, windows,
      split_examples(windows, stratified_folds(windows, kLeakingFolds, options.seed)), fit);
  return leak;
}

}  // namespace kinfant::evaluation
