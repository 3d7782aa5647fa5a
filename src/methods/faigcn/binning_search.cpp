#include "methods/faigcn/binning_search.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "methods/balance.h"
#include "numeric/grouped_folds.h"

namespace kinfant::methods {
namespace {

constexpr int kInnerFolds = 3;

struct InnerSplit {
  std::vector<Example> training;
  std::vector<int> held_out;  // Places among the examples.
};

std::vector<InnerSplit> inner_splits(std::span<const Example> examples, const FitOptions& options) {
  std::vector<int> labels;
  std::vector<int> groups;
  for (const Example& example : examples) {
    labels.push_back(example.label);
    groups.push_back(example.group);
  }
  const std::vector<int> folds = numeric::grouped_folds(labels, groups, kInnerFolds, options.seed);
  std::vector<InnerSplit> splits(kInnerFolds);
  for (int fold = 0; fold < kInnerFolds; ++fold) {
    std::set<int> classes;
    for (int i = 0; i < std::ssize(examples); ++i) {
      if (folds[i] == fold) {
        splits[fold].held_out.push_back(i);
      } else {
        splits[fold].training.push_back(examples[i]);
        classes.insert(labels[i]);
      }
    }
    if (std::ssize(classes) < options.class_count) {
      throw input_error(
          "Too few infants to choose the binning constant: one class has a single family among "
          "those that are learned from. Leave out `settings` binning=search.");
    }
  }
  return splits;
}

class BinningSearch : public Learner {
 public:
  explicit BinningSearch(std::vector<BinningCandidate> candidates)
      : candidates_(std::move(candidates)) {}

  [[nodiscard]] std::vector<FeatureInfo> feature_infos() const override {
    return candidates_.front().method->feature_infos();
  }
  [[nodiscard]] Features extract(const AssessedRecording& recording) const override {
    return candidates_.front().method->extract(recording);
  }

  [[nodiscard]] NamedArrays fit(std::span<const Example> examples,
                                const FitOptions& options) const override {
    const std::vector<InnerSplit> splits = inner_splits(examples, options);
    const std::vector<double> weights = balanced_weights(examples, options.class_count);
    int fits_done = 0;
    FitOptions each = options;
    each.progress = [&](std::string_view, double done, double total) {
      report_progress(options.progress, "Choosing the binning constant", fits_done + done / total,
                      candidates_.size() * splits.size() + 1);
    };

    std::vector<double> losses;
    for (const auto& [constant, method] : candidates_) {
      double& loss = losses.emplace_back();
      for (const InnerSplit& split : splits) {
        const NamedArrays arrays = method->fit(split.training, each);
        const auto predictor = method->load(arrays, options.class_count);
        for (const int i : split.held_out) {
          const Prediction prediction = predictor->predict(*examples[i].features, {});
          loss -= weights[i] * std::log(prediction.class_scores[examples[i].label]);
        }
        ++fits_done;
      }
    }
    const BinningCandidate& best = candidates_[std::ranges::min_element(losses) - losses.begin()];
    NamedArrays arrays = best.method->fit(examples, each);
    arrays.add("binning_constant", std::vector{best.constant});
    return arrays;
  }

  [[nodiscard]] std::unique_ptr<Predictor> load(const NamedArrays& arrays,
                                                int class_count) const override {
    const double constant = arrays.get<double>("binning_constant", {1}).front();
    const auto chosen = std::ranges::find(candidates_, constant, &BinningCandidate::constant);
    if (chosen == candidates_.end()) {
      throw input_error("its binning constant is none of those that are searched");
    }
    return chosen->method->load(arrays, class_count);
  }

  [[nodiscard]] double fit_bytes() const override {
    return candidates_.front().method->fit_bytes();
  }

 private:
  std::vector<BinningCandidate> candidates_;
};

}  // namespace

std::unique_ptr<Learner> search_binning(std::vector<BinningCandidate> candidates) {
  return std::make_unique<BinningSearch>(std::move(candidates));
}

}  // namespace kinfant::methods
