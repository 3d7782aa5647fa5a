#include "numeric/classifiers/subspace_knn.h"

#include <algorithm>
#include <cmath>

#include "numeric/classifiers/subspace_search.h"
#include "numeric/shuffle.h"

namespace kinfant::numeric {
namespace {

int subspace_size(const KnnOptions& options, int feature_count) {
  return std::max(static_cast<int>(std::lround(options.feature_share * feature_count)), 1);
}

bool all_below(std::span<const std::int32_t> values, int end) {
  return std::ranges::all_of(values, [end](int value) { return value >= 0 && value < end; });
}

class SubspaceKnn : public Classifier {
 public:
  SubspaceKnn(SubspaceSearch search, std::span<const std::int32_t> labels,
              std::vector<double> vote_divisors)
      : search_(std::move(search)), labels_(labels), vote_divisors_(std::move(vote_divisors)) {}

  [[nodiscard]] std::vector<double> scores(std::span<const float> row) const override {
    std::vector<double> votes(vote_divisors_.size());
    for (const Neighbour& neighbour : search_.nearest(row)) {
      ++votes[labels_[neighbour.row]];
    }
    std::ranges::transform(votes, vote_divisors_, votes.begin(), std::divides());
    return as_shares(std::move(votes));
  }

 private:
  SubspaceSearch search_;
  std::span<const std::int32_t> labels_;
  std::vector<double> vote_divisors_;
};

}  // namespace

NamedArrays fit_subspace_knn(const TrainingRows& training, const KnnOptions& options,
                             std::uint64_t seed) {
  const int feature_count = training.rows.columns;
  Matrix<std::int32_t> subspaces{.columns = subspace_size(options, feature_count)};
  for (int learner = 0; learner < options.learners; ++learner) {
    std::vector<int> features = shuffled_indices(feature_count, seed, learner);
    features.resize(subspaces.columns);
    std::ranges::sort(features);
    subspaces.append(features);
  }
  NamedArrays arrays;
  arrays.add("rows", Array{{training.rows.rows(), feature_count}, training.rows.values});
  arrays.add("labels", training.labels);
  arrays.add("subspaces",
             Array{{options.learners, subspaces.columns}, std::move(subspaces.values)});
  return arrays;
}

std::unique_ptr<Classifier> load_subspace_knn(const NamedArrays& arrays, ClassifierShape shape,
                                              const KnnOptions& options) {
  const auto labels = arrays.get<std::int32_t>("labels", {NamedArrays::kAny});
  const int row_count = static_cast<int>(labels.size());
  const auto rows = arrays.get<float>("rows", {row_count, shape.feature_count});
  const int size = subspace_size(options, shape.feature_count);
  const auto subspaces = arrays.get<std::int32_t>("subspaces", {options.learners, size});
  if (!all_below(labels, shape.class_count) || !all_below(subspaces, shape.feature_count)) {
    throw input_error("a label or a learner's feature is out of range");
  }
  std::vector<double> class_sizes(shape.class_count);
  for (const int label : labels) {
    ++class_sizes[label];
  }
  if (std::ranges::min(class_sizes) == 0) {
    throw input_error("a class has no training rows");
  }
  SubspaceSearch search(rows, shape.feature_count, {size, {subspaces.begin(), subspaces.end()}},
                        {std::min(options.neighbours, row_count), options.euclidean});
  return std::make_unique<SubspaceKnn>(
      std::move(search), labels,
      options.cost_sensitive ? class_sizes : std::vector<double>(shape.class_count, 1));
}

}  // namespace kinfant::numeric
