#include <gmock/gmock.h>

#include <cmath>
#include <numeric>
#include <random>

#include "numeric/classifiers/classifier.h"
#include "numeric/classifiers/linear.h"
#include "numeric/classifiers/subspace_knn.h"
#include "numeric/classifiers/subspace_search.h"
#include "numeric/classifiers/svm.h"
#include "numeric/classifiers/trees.h"
#include "support/errors.h"

// Expected scores are scikit-learn 1.9's on the same rows and weights.

namespace kinfant::numeric {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::Pointwise;

constexpr int kFeatures = 5;

std::vector<float> make_row(int index, int shift) {
  std::vector<float> row(kFeatures);
  for (int j = 0; j < kFeatures; ++j) {
    row[j] = std::sin(0.7 * (index + 1) * (j + 1) + j) + (j < 2 ? 0.6 * shift : 0);
  }
  return row;
}

/// Classes of 15 and 45 rows, or of 15, 15 and 30, whose weights add up to the same.
TrainingRows make_training(int class_count) {
  TrainingRows training{.rows = {kFeatures}, .class_count = class_count};
  for (int i = 0; i < 60; ++i) {
    training.labels.push_back(std::min(i % 4, class_count - 1));
    training.rows.append(make_row(i, training.labels.back()));
    training.sources.push_back(i % 20);
  }
  for (const int label : training.labels) {
    training.weights.push_back(30.0 / class_count / std::ranges::count(training.labels, label));
  }
  return training;
}

/// Of the last class, for three new rows.
void expect_scores(const std::unique_ptr<Classifier>& classifier,
                   const std::vector<double>& expected, double tolerance = 2e-6) {
  std::vector<double> scores(3);
  for (int i = 0; i < 3; ++i) {
    scores[i] = classifier->scores(make_row(100 + i, i)).back();
  }
  EXPECT_THAT(scores, Pointwise(DoubleNear(tolerance), expected));
}

NamedArrays with(const NamedArrays& arrays, const std::string& name, int index, int value) {
  NamedArrays changed;
  for (auto [key, array] : arrays.all()) {
    if (key == name) {
      std::get<std::vector<std::int32_t>>(array.values).at(index) = value;
    }
    changed.add(key, array);
  }
  return changed;
}

TEST(Logistic, AgreesWithScikitLearn) {
  expect_scores(load_linear(fit_logistic(make_training(2), 2), {kFeatures, 2}),
                {0.470582, 0.611470, 0.821977});
  expect_scores(load_linear(fit_logistic(make_training(3), 2), {kFeatures, 3}),
                {0.139704, 0.389742, 0.689933});
}

TEST(Lda, AgreesWithScikitLearn) {
  expect_scores(load_linear(fit_lda(make_training(2), 0.3), {kFeatures, 2}),
                {0.456710, 0.689407, 0.933602});
  expect_scores(load_linear(fit_lda(make_training(3), 0.3), {kFeatures, 3}),
                {0.087909, 0.370546, 0.734132});
}

// A row given twice at half the weight changes nothing but which there are more of.
TEST(LinearClassifiers, LearnTheSameWithMoreFeaturesThanRows) {
  const auto repeated = [](int copies) {
    TrainingRows training{.rows = {kFeatures}, .class_count = 2};
    for (int i = 0; i < 4 * copies; ++i) {
      training.labels.push_back(i % 2);
      training.rows.append(make_row(i % 4, i % 2));
      training.weights.push_back((1.0 + i % 4) / copies);
    }
    return training;
  };
  for (const auto fit : {fit_logistic, fit_lda}) {
    const NamedArrays wide = fit(repeated(1), 0.3);
    const NamedArrays tall = fit(repeated(2), 0.3);
    const std::span expected = tall.get<double>("coefficients", {2, kFeatures + 1});
    EXPECT_THAT(wide.get<double>("coefficients", {2, kFeatures + 1}),
                Pointwise(DoubleNear(1e-6), std::vector(expected.begin(), expected.end())));
  }
}

TEST(Svm, AgreesWithScikitLearn) {
  const auto expect = [](int class_count, bool linear, const std::vector<double>& expected) {
    const SvmOptions options{.linear = linear, .penalty = 2};
    expect_scores(
        load_svm(fit_svm(make_training(class_count), options), {kFeatures, class_count}, options),
        expected, 1e-3);
  };
  expect(2, false, {0.552419, 0.652127, 0.767108});
  expect(2, true, {0.425984, 0.614912, 0.874283});
  expect(3, false, {0.255424, 0.360958, 0.468754});
  expect(3, true, {0.156023, 0.451368, 0.795898});
}

TEST(Tree, AgreesWithScikitLearn) {
  expect_scores(load_trees(fit_tree(make_training(2), 2), {kFeatures, 2}), {0.274194, 1, 1});
  expect_scores(load_trees(fit_tree(make_training(3), 2), {kFeatures, 3}),
                {0.132075, 0.132075, 0.461538});
}

TEST(Knn, AgreesWithScikitLearn) {
  const auto expect = [](int class_count, bool euclidean, const std::vector<double>& expected) {
    const KnnOptions options{
        .learners = 1, .feature_share = 1, .neighbours = 7, .euclidean = euclidean};
    expect_scores(load_subspace_knn(fit_subspace_knn(make_training(class_count), options, 0),
                                    {kFeatures, class_count}, options),
                  expected);
  };
  expect(2, false, {5.0 / 7, 6.0 / 7, 1});
  expect(2, true, {6.0 / 7, 5.0 / 7, 1});
  expect(3, false, {1.0 / 7, 4.0 / 7, 5.0 / 7});
  expect(3, true, {2.0 / 7, 4.0 / 7, 4.0 / 7});
}

TEST(BaggedTrees, DependOnTheSeedAndNotOnTheThreads) {
  const TrainingRows training = make_training(3);
  const NamedArrays arrays = fit_bagged_trees(training, {.seed = 1});

  EXPECT_EQ(arrays, fit_bagged_trees(training, {.seed = 1, .threads = 3}));
  EXPECT_NE(arrays, fit_bagged_trees(training, {.seed = 2}));
  const auto forest = load_trees(arrays, {kFeatures, 3});
  EXPECT_GT(forest->scores(make_row(100, -2))[0], 0.6);
  EXPECT_GT(forest->scores(make_row(100, 4))[2], 0.6);
}

TEST(Classifiers, GiveEvenScoresWhenAllRowsAreAlike) {
  TrainingRows training = make_training(2);
  std::ranges::fill(training.rows.values, 0);
  const std::vector<double> even(3, 0.5);

  expect_scores(load_linear(fit_logistic(training, 1), {kFeatures, 2}), even);
  expect_scores(load_linear(fit_lda(training, 0.5), {kFeatures, 2}), even);
  expect_scores(load_trees(fit_tree(training, 3), {kFeatures, 2}), even);
  expect_scores(load_svm(fit_svm(training, {}), {kFeatures, 2}, {}), even, 0.25);
}

TEST(Classifiers, RefuseArraysThatPointOutside) {
  const TrainingRows training = make_training(2);
  const ClassifierShape shape{kFeatures, 2};
  const NamedArrays tree = fit_tree(training, 2);
  for (const NamedArrays& broken :
       {with(tree, "roots", 0, 99), with(tree, "node_features", 0, kFeatures),
        with(tree, "node_upper_offsets", 0, 0), with(tree, "node_upper_offsets", 0, 99)}) {
    EXPECT_THAT([&] { return load_trees(broken, shape); }, FailsWith("do not make trees"));
  }
  const NamedArrays knn = fit_subspace_knn(training, {}, 0);
  for (const NamedArrays& broken : {with(knn, "labels", 0, 2), with(knn, "subspaces", 0, -1)}) {
    EXPECT_THAT([&] { return load_subspace_knn(broken, shape, {}); }, FailsWith("out of range"));
  }
  const NamedArrays svm = with(fit_svm(training, {}), "vector_classes", 0, 2);
  EXPECT_THAT([&] { return load_svm(svm, shape, {}); }, FailsWith("no class"));
}

// Small whole numbers make the sums exact and ties common.
TEST(SubspaceSearch, FindsWhatAPlainSearchFindsAndBreaksTiesByTheLowestRow) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 60; ++trial) {
    const int features = 1 + random() % 12;
    auto rows = Matrix<float>::zeros(3 + random() % 100, features);
    for (int i = 0; float& value : rows.values) {
      value = i++ % features == 1 ? 2 : random() % 4;
    }
    std::vector<float> query(features);
    std::ranges::generate(query, [&] { return random() % 4; });
    auto subspaces = Matrix<std::int32_t>::zeros(1 + trial, 1 + random() % features);
    std::ranges::generate(subspaces.values, [&] { return random() % features; });
    const SubspaceSearch::Options options{1 + trial % 3, trial % 2 == 0};

    const auto found = SubspaceSearch(rows.values, features, subspaces, options).nearest(query);

    for (int subset = 0; subset < subspaces.rows(); ++subset) {
      std::vector<std::pair<double, int>> ranked;
      for (int row = 0; row < rows.rows(); ++row) {
        double sum = 0;
        for (const int f : subspaces.row(subset)) {
          sum += std::pow(std::abs(rows.row(row)[f] - query[f]), options.euclidean ? 2 : 1);
        }
        ranked.emplace_back(sum, row);
      }
      std::ranges::sort(ranked);
      for (int k = 0; k < options.neighbours; ++k) {
        ASSERT_EQ(found[subset * options.neighbours + k].row, ranked[k].second) << trial;
      }
    }
  }
}

// One subset alone is never sieved. The values span many orders of size, and some rows repeat.
TEST(SubspaceSearch, FindsForManySubsetsAtOnceExactlyWhatItFindsForEach) {
  std::mt19937 random(2);
  std::lognormal_distribution<float> sizes(0, 2);
  for (int trial = 0; trial < 12; ++trial) {
    const int features = 1 + random() % 330;
    const float unit = std::array{1e-22F, 1.0F, 1e15F}.at(trial % 3);
    auto rows = Matrix<float>::zeros(300, features);
    std::ranges::generate(rows.values, [&] { return unit * sizes(random); });
    std::ranges::copy(rows.row(40), rows.row(250).begin());
    std::vector<float> query(rows.row(40).begin(), rows.row(40).end());
    std::generate_n(query.begin(), trial % 4 * features / 3, [&] { return unit * sizes(random); });
    auto subspaces = Matrix<std::int32_t>::zeros(41, (features + 1) / 2);
    std::ranges::generate(subspaces.values, [&] { return random() % features; });
    const SubspaceSearch::Options options{1 + trial / 6, trial % 2 == 0};

    const auto found = SubspaceSearch(rows.values, features, subspaces, options).nearest(query);

    for (int subset = 0, i = 0; subset < subspaces.rows(); ++subset) {
      Matrix<std::int32_t> one{subspaces.columns};
      one.append(subspaces.row(subset));
      for (const Neighbour own :
           SubspaceSearch(rows.values, features, one, options).nearest(query)) {
        ASSERT_EQ(found[i].row, own.row) << trial;
        ASSERT_EQ(found[i++].distance, own.distance) << trial;
      }
    }
  }
}

// The class sizes are the Pose-LBP paper's. Each class lies at 0 in a feature of its own, so the
// learners that see this feature vote for it.
TEST(SubspaceKnn, VotesByMajorityOrByLeastCost) {
  const std::vector<int> sizes = {2306, 331, 911, 661, 1357};
  const std::vector<int> votes = {120, 30, 20, 10, 20};
  const std::vector<double> costs = {2.4137, 16.8157, 6.1098, 8.4206, 4.1017};
  Matrix<float> rows{kFeatures};
  std::vector<int> labels;
  std::vector<int> subspaces;
  for (int c = 0; c < 5; ++c) {
    std::vector<float> row(kFeatures, 1);
    row[c] = 0;
    for (int i = 0; i < sizes[c]; ++i) {
      rows.append(row);
    }
    labels.insert(labels.end(), sizes[c], c);
    subspaces.insert(subspaces.end(), votes[c], c);
  }
  NamedArrays arrays;
  arrays.add("rows", Array{{5566, kFeatures}, rows.values});
  arrays.add("labels", labels);
  arrays.add("subspaces", Array{{200, 1}, subspaces});
  const auto scores = [&](bool cost) {
    return load_subspace_knn(arrays, {kFeatures, 5}, {.feature_share = 0.2, .cost_sensitive = cost})
        ->scores(std::vector<float>(kFeatures, 0));
  };

  EXPECT_THAT(scores(false), ElementsAre(0.6, 0.15, 0.1, 0.05, 0.1));
  const std::vector<double> weighed = scores(true);
  EXPECT_EQ(std::ranges::max_element(weighed) - weighed.begin(), 1);
  const double total = std::inner_product(votes.begin(), votes.end(), costs.begin(), 0.0);
  for (int c = 0; c < 5; ++c) {
    EXPECT_NEAR(weighed[c], votes[c] * costs[c] / total, 1e-5);
  }
}

TEST(ZScores, MakeAConstantOrMissingValueZero) {
  const ZScaling scaling = fit_z_scaling({3, {1, 0.1F, NAN, 2, 0.1F, 4, 3, 0.1F, 8}});

  EXPECT_THAT(z_scores({3, {4, 9, NAN, 100, 0.1F, 6}}, scaling, 5).values,
              ElementsAre(2, 0, 0, 5, 0, 0));
}

}  // namespace
}  // namespace kinfant::numeric
