#include "methods/cima/selection.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "core/interrupt.h"
#include "numeric/grouped_folds.h"
#include "numeric/statistics.h"
#include "system/worker_pool.h"

namespace kinfant::methods {
namespace {

struct Training {
  std::span<const Example> examples;
  std::vector<int> labels;  // 1 for the positive class.
  std::vector<int> folds;
  int fold_count = 1;
  std::vector<double> means;

  /// An example's rows less the means, with 0 for what is missing.
  [[nodiscard]] numeric::Matrix<double> centred(std::size_t example) const {
    const numeric::Matrix<float>& values = examples[example].features->values;
    auto rows = numeric::Matrix<double>::zeros(values.rows(), values.columns);
    for (int row = 0; row < rows.rows(); ++row) {
      std::ranges::transform(
          values.row(row), means, rows.row(row).begin(),
          [](float value, double mean) { return std::isfinite(value) ? value - mean : 0; });
    }
    return rows;
  }
};

std::vector<double> column_means(std::span<const Example> examples) {
  std::vector<double> sums(examples.front().features->values.columns);
  std::vector<double> counts(sums.size());
  for (const Example& example : examples) {
    const numeric::Matrix<float>& values = example.features->values;
    for (int row = 0; row < values.rows(); ++row) {
      for (int column = 0; column < values.columns; ++column) {
        if (const float value = values.row(row)[column]; std::isfinite(value)) {
          sums[column] += value;
          ++counts[column];
        }
      }
    }
  }
  std::ranges::transform(sums, counts, sums.begin(),
                         [](double sum, double count) { return count > 0 ? sum / count : 0; });
  return sums;
}

Training prepare(std::span<const Example> examples, int positive, int folds, std::uint64_t seed) {
  Training training{.examples = examples};
  std::vector<int> groups;
  std::array<std::set<int>, 2> groups_with_label;
  for (const Example& example : examples) {
    training.labels.push_back(example.label == positive ? 1 : 0);
    groups.push_back(example.group);
    groups_with_label[training.labels.back()].insert(example.group);
  }
  const auto fewest = std::min(std::ssize(groups_with_label[0]), std::ssize(groups_with_label[1]));
  if (fewest == 0) {
    throw input_error("A class has no infant to learn from.");
  }
  training.fold_count = std::clamp(static_cast<int>(fewest), 1, std::max(folds, 1));
  training.folds = training.fold_count > 1
                       ? numeric::grouped_folds(training.labels, groups, training.fold_count, seed)
                       : std::vector<int>(examples.size());
  training.means = column_means(examples);
  return training;
}

numeric::CrossProducts products_of_fold(const Training& training, int fold) {
  numeric::CrossProducts products(static_cast<int>(training.means.size()));
  for (std::size_t i = 0; i < training.examples.size(); ++i) {
    if (training.folds[i] == fold) {
      throw_if_interrupted();
      products.add(training.centred(i), training.labels[i]);
    }
  }
  return products;
}

struct Candidate {
  std::vector<int> features;
  numeric::Discriminant discriminant;

  [[nodiscard]] double score(std::span<const double> row) const {
    double sum = discriminant.bias;
    for (std::size_t i = 0; i < features.size(); ++i) {
      sum += discriminant.weights[i] * (row[features[i]] - discriminant.centres[i]);
    }
    return sum;
  }
};

// From all the features down to `min_size`, dropping the least important tenth at each step.
std::vector<Candidate> eliminate(const numeric::CrossProducts& products, int components,
                                 int min_size) {
  std::vector<int> features(products.feature_count());
  std::iota(features.begin(), features.end(), 0);
  std::vector<Candidate> candidates;
  while (true) {
    const numeric::PlsFit fit = numeric::fit_pls(products, features, components);
    candidates.push_back({features, numeric::equal_prior_discriminant(fit)});
    const int size = static_cast<int>(features.size());
    if (size <= min_size) {
      return candidates;
    }
    std::vector<int> order(size);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&fit](int i) { return fit.importances[i]; });
    order.resize(std::max(size - std::max(size / 10, 1), min_size));
    std::ranges::sort(order);
    for (int& kept : order) {
      kept = features[kept];
    }
    features = std::move(order);
  }
}

// The chance that a positive period outscores a negative one, with ties as halves.
double area_under_curve(std::vector<double> negatives, std::span<const double> positives) {
  std::ranges::sort(negatives);
  double halves = 0;
  for (const double score : positives) {
    const auto ties = std::ranges::equal_range(negatives, score);
    halves += static_cast<double>(2 * (ties.begin() - negatives.begin()) + std::ssize(ties));
  }
  return halves / static_cast<double>(2 * negatives.size() * positives.size());
}

struct SizeScore {
  int size = 0;
  double area = kMissing;
};

// Each size's AUC on the periods of `fold`, learned from the others. Families of both classes can
// leave either side with one class, and then there are none.
std::vector<SizeScore> validate(const Training& training, int fold,
                                const numeric::CrossProducts& others,
                                const SelectionOptions& selection) {
  std::set<std::pair<bool, int>> sides;
  for (std::size_t i = 0; i < training.examples.size(); ++i) {
    sides.emplace(training.folds[i] == fold, training.labels[i]);
  }
  if (sides.size() < 4) {
    return {};
  }
  const std::vector<Candidate> candidates =
      eliminate(others, selection.components, selection.min_features);
  std::vector<std::array<std::vector<double>, 2>> scores(candidates.size());
  for (std::size_t i = 0; i < training.examples.size(); ++i) {
    const numeric::Matrix<double> rows =
        training.folds[i] == fold ? training.centred(i) : numeric::Matrix<double>();
    for (int row = 0; row < rows.rows(); ++row) {
      for (std::size_t k = 0; k < candidates.size(); ++k) {
        scores[k][training.labels[i]].push_back(candidates[k].score(rows.row(row)));
      }
    }
  }
  std::vector<SizeScore> result;
  result.reserve(candidates.size());
  for (std::size_t k = 0; k < candidates.size(); ++k) {
    result.push_back({static_cast<int>(candidates[k].features.size()),
                      area_under_curve(std::move(scores[k][0]), scores[k][1])});
  }
  return result;
}

std::optional<int> smallest_good_size(const std::vector<std::vector<SizeScore>>& by_fold) {
  std::map<int, std::vector<double>> areas;
  for (const std::vector<SizeScore>& scores : by_fold) {
    for (const SizeScore score : scores) {
      areas[score.size].push_back(score.area);
    }
  }
  if (areas.empty() || areas.begin()->second.size() < 2) {
    return std::nullopt;
  }
  const auto mean_area = [](const auto& entry) { return numeric::mean(entry.second); };
  const std::vector<double>& best = std::ranges::max_element(areas, {}, mean_area)->second;
  const double enough =
      numeric::mean(best) - numeric::standard_deviation(best) / std::sqrt(best.size());
  return std::ranges::find_if(areas, [&](const auto& entry) { return mean_area(entry) >= enough; })
      ->first;
}

}  // namespace

numeric::Discriminant select_and_fit(std::span<const Example> examples, int positive,
                                     const SelectionOptions& selection, const FitOptions& options) {
  const Training training = prepare(examples, positive, selection.inner_folds, options.seed);
  const int feature_count = static_cast<int>(training.means.size());
  system::WorkerPool pool(std::min(options.threads, training.fold_count));
  const std::vector<numeric::CrossProducts> of_fold =
      pool.map(training.fold_count, [&](int fold) { return products_of_fold(training, fold); });
  // Summed, not subtracted, so that what is constant in the others stays exactly so.
  const auto all_but = [&](int left_out) {
    numeric::CrossProducts sum(feature_count);
    for (int fold = 0; fold < training.fold_count; ++fold) {
      if (fold != left_out) {
        sum += of_fold[fold];
      }
    }
    return sum;
  };
  const std::optional<int> size = smallest_good_size(pool.map(training.fold_count, [&](int fold) {
    throw_if_interrupted();
    return validate(training, fold, all_but(fold), selection);
  }));

  const Candidate chosen =
      eliminate(all_but(-1), selection.components, size.value_or(feature_count)).back();
  numeric::Discriminant result{.centres = training.means,
                               .weights = std::vector<double>(feature_count),
                               .bias = chosen.score(std::vector<double>(feature_count))};
  for (std::size_t i = 0; i < chosen.features.size(); ++i) {
    result.weights[chosen.features[i]] = chosen.discriminant.weights[i];
  }
  return result;
}

}  // namespace kinfant::methods
