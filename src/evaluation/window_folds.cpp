#include "evaluation/window_folds.h"

#include <algorithm>
#include <deque>

#include "evaluation/learning.h"

namespace kinfant {
namespace {

constexpr int kMaxWindows = 60;  // The paper's clips have about 33, and the time grows as a square.
constexpr int kLeakingFolds = 10;

Features single_window(const Features& features, int row) {
  Features window{.values = {.columns = features.values.columns}};
  window.values.append(features.values.row(row));
  if (!features.windows.empty()) {
    window.windows = {features.windows[row]};
  }
  return window;
}

double accuracy_of(const Method& method, std::span<const Example> windows,
                   std::span<const FoldSplit> splits, const FitOptions& options,
                   std::string_view task_name) {
  const std::vector<HeldOutScore> scores =
      score_held_out(method, windows, splits, {}, options, task_name);
  const auto right = std::ranges::count_if(scores, [&](const HeldOutScore& score) {
    return decide({}, score.class_scores) == windows[score.place].label;
  });
  return static_cast<double>(right) / scores.size();
}

}  // namespace

std::optional<WindowLeak> window_leak(const ExampleSet& examples, int method, const Folds& folds,
                                      const CrossValidationOptions& options,
                                      const Progress& progress) {
  std::deque<Features> features;
  std::vector<Example> windows;
  bool has_several = false;
  for (const LabelledRecording& recording : examples.recordings) {
    const int rows = recording.features[method].values.rows();
    const int count = std::min(rows, kMaxWindows);
    has_several = has_several || count > 1;
    for (int i = 0; i < count; ++i) {
      features.push_back(single_window(recording.features[method], (rows - count) / 2 + i));
      windows.emplace_back(example_of(recording, method)).features = &features.back();
    }
  }
  if (!has_several) {
    return std::nullopt;
  }

  const Method& own = *examples.methods[method].method;
  const FitOptions fit{static_cast<int>(examples.classes.size()), options.seed, options.threads,
                       progress};
  std::vector<FoldSplit> splits = split_examples(windows, folds);
  if (options.rebalance) {
    splits = rebalanced(std::move(splits), windows, options.seed);
  }
  WindowLeak leak{.windows = static_cast<int>(windows.size()),
                  .honest_accuracy = accuracy_of(own, windows, splits, fit, "Testing windows")};
  for (int next = 0; Example& window : windows) {
    window.infant = window.group = next++;
  }
  splits = split_examples(windows, stratified_folds(windows, kLeakingFolds, options.seed));
  leak.leaking_accuracy =
      accuracy_of(own, windows, splits, fit, "Testing windows in leaking folds");
  return leak;
}

}  // namespace kinfant
