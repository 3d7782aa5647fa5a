#include "numeric/classifiers/trees.h"

#include <opencv2/ml.hpp>

#include <map>
#include <numeric>
#include <random>
#include <set>

#include "core/interrupt.h"
#include "system/worker_pool.h"

namespace kinfant::numeric {
namespace {

constexpr int kLeaf = -1;

/// A tree is stored from its root down, each node followed by its lower and then its upper branch.
struct Node {
  int feature = kLeaf;
  float threshold = 0;         // Values up to this take the lower branch.
  int upper_offset = 0;        // From this node to the start of its upper branch.
  std::vector<double> shares;  // Of the training weight that reaches it, by class.
};

using Tree = std::vector<Node>;

/// OpenCV's branch from `index`, with the shares of `rows`, which OpenCV does not keep.
Tree copy_branch(const cv::ml::DTrees& grown, int index, const TrainingRows& training,
                 std::span<int> rows) {
  std::vector<double> weights(training.class_count);
  for (const int row : rows) {
    weights[training.labels[row]] += training.weights[row];
  }
  Tree tree = {{.shares = as_shares(std::move(weights))}};
  const cv::ml::DTrees::Node& node = grown.getNodes()[index];
  if (node.split < 0) {
    return tree;
  }
  const cv::ml::DTrees::Split& split = grown.getSplits()[node.split];
  const auto upper_rows = std::ranges::stable_partition(
      rows, [&](int row) { return training.rows.row(row)[split.varIdx] <= split.c; });
  if (upper_rows.empty() || upper_rows.size() == rows.size()) {
    return tree;
  }
  const Tree lower =
      copy_branch(grown, node.left, training, rows.first(rows.size() - upper_rows.size()));
  const Tree upper = copy_branch(grown, node.right, training, upper_rows);
  tree[0].feature = split.varIdx;
  tree[0].threshold = split.c;
  tree[0].upper_offset = 1 + static_cast<int>(lower.size());
  tree.insert(tree.end(), lower.begin(), lower.end());
  tree.insert(tree.end(), upper.begin(), upper.end());
  return tree;
}

Tree grow_tree(const TrainingRows& training, int max_depth) {
  throw_if_interrupted();
  const cv::Ptr<cv::ml::DTrees> grown = cv::ml::DTrees::create();
  grown->setMaxDepth(max_depth);
  grown->setMinSampleCount(1);
  grown->setCVFolds(0);  // No pruning, which OpenCV does not implement.
  const std::vector<float> weights(training.weights.begin(), training.weights.end());
  grown->train(cv::ml::TrainData::create(
      cv::Mat(training.rows.values).reshape(1, training.rows.rows()), cv::ml::ROW_SAMPLE,
      cv::Mat(training.labels), cv::noArray(), cv::noArray(), cv::Mat(weights)));
  std::vector<int> rows(training.labels.size());
  std::iota(rows.begin(), rows.end(), 0);
  return copy_branch(*grown, grown->getRoots().front(), training, rows);
}

TrainingRows bootstrap_sample(const TrainingRows& training, std::uint64_t seed, int index) {
  std::vector<std::set<int>> sources_by_class(training.class_count);
  for (std::size_t row = 0; row < training.labels.size(); ++row) {
    sources_by_class[training.labels[row]].insert(training.sources[row]);
  }
  std::seed_seq words{seed, seed >> 32, static_cast<std::uint64_t>(index)};
  std::mt19937_64 engine(words);
  std::map<int, int> draws;
  for (const std::set<int>& of_class : sources_by_class) {
    const std::vector<int> sources(of_class.begin(), of_class.end());
    for (std::size_t i = 0; i < sources.size(); ++i) {
      ++draws[sources[engine() % sources.size()]];
    }
  }
  TrainingRows sample{.rows = {training.rows.columns}, .class_count = training.class_count};
  for (int row = 0; row < training.rows.rows(); ++row) {
    if (const int count = draws[training.sources[row]]; count > 0) {
      sample.rows.append(training.rows.row(row));
      sample.labels.push_back(training.labels[row]);
      sample.weights.push_back(count * training.weights[row]);
    }
  }
  return sample;
}

NamedArrays tree_arrays(const std::vector<Tree>& trees, int class_count) {
  std::vector<std::int32_t> roots;
  std::vector<std::int32_t> features;
  std::vector<std::int32_t> upper_offsets;
  std::vector<float> thresholds;
  Matrix<double> shares{.columns = class_count};
  for (const Tree& tree : trees) {
    roots.push_back(shares.rows());
    for (const Node& node : tree) {
      features.push_back(node.feature);
      upper_offsets.push_back(node.upper_offset);
      thresholds.push_back(node.threshold);
      shares.append(node.shares);
    }
  }
  NamedArrays arrays;
  arrays.add("roots", std::move(roots));
  arrays.add("node_features", std::move(features));
  arrays.add("node_upper_offsets", std::move(upper_offsets));
  arrays.add("node_thresholds", std::move(thresholds));
  arrays.add("node_shares", Array{{shares.rows(), class_count}, std::move(shares.values)});
  return arrays;
}

class Forest : public Classifier {
 public:
  Forest(const NamedArrays& arrays, ClassifierShape shape)
      : class_count_(shape.class_count),
        roots_(arrays.get<std::int32_t>("roots", {NamedArrays::kAny})),
        features_(arrays.get<std::int32_t>("node_features", {NamedArrays::kAny})) {
    const int count = static_cast<int>(features_.size());
    upper_offsets_ = arrays.get<std::int32_t>("node_upper_offsets", {count});
    thresholds_ = arrays.get<float>("node_thresholds", {count});
    shares_ = arrays.get<double>("node_shares", {count, class_count_});
    // Every step goes forwards and stays inside, so every descent ends in a leaf.
    bool sound = !roots_.empty() &&
                 std::ranges::all_of(roots_, [&](int root) { return root >= 0 && root < count; }) &&
                 std::ranges::all_of(shares_, [](double share) { return share >= 0; });
    for (int node = 0; node < count; ++node) {
      sound = sound && (features_[node] == kLeaf ||
                        (features_[node] >= 0 && features_[node] < shape.feature_count &&
                         upper_offsets_[node] > 1 && upper_offsets_[node] < count - node));
    }
    if (!sound) {
      throw input_error("the nodes do not make trees");
    }
  }

  [[nodiscard]] std::vector<double> scores(std::span<const float> row) const override {
    std::vector<double> sums(class_count_);
    for (int node : roots_) {
      while (features_[node] != kLeaf) {
        node += row[features_[node]] <= thresholds_[node] ? 1 : upper_offsets_[node];
      }
      std::ranges::transform(sums, shares_.subspan(node * sums.size()), sums.begin(), std::plus());
    }
    return as_shares(std::move(sums));
  }

 private:
  int class_count_;
  std::span<const std::int32_t> roots_;
  std::span<const std::int32_t> features_;
  std::span<const std::int32_t> upper_offsets_;
  std::span<const float> thresholds_;
  std::span<const double> shares_;
};

}  // namespace

NamedArrays fit_tree(const TrainingRows& training, int max_depth) {
  return tree_arrays({grow_tree(training, max_depth)}, training.class_count);
}

NamedArrays fit_bagged_trees(const TrainingRows& training, const BaggingOptions& options) {
  const auto grow = [&](int index) {
    return grow_tree(bootstrap_sample(training, options.seed, index), options.max_depth);
  };
  return tree_arrays(system::WorkerPool(options.threads).map(options.tree_count, grow),
                     training.class_count);
}

std::unique_ptr<Classifier> load_trees(const NamedArrays& arrays, ClassifierShape shape) {
  return std::make_unique<Forest>(arrays, shape);
}

}  // namespace kinfant::numeric
