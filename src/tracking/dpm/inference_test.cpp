#include "tracking/dpm/inference.h"

#include <gmock/gmock.h>

#include <functional>
#include <opencv2/core.hpp>

#include "tracking/dpm/distance_transform.h"

namespace kinfant::tracking {
namespace {

/// Two types to a part, and three of the four pairs of types allowed.
PartTree random_tree(const std::vector<int>& parents, cv::RNG& random) {
  PartTree tree;
  for (const int parent : parents) {
    const int part = tree.part_count();
    tree.parts.push_back({.parent = parent, .first_filter = 2 * part, .type_count = 2});
    const int forbidden = random.uniform(0, 4);
    for (int pair = 0; pair < 4 && part > 0; ++pair) {
      if (pair != forbidden) {
        tree.springs.push_back(
            {part, pair % 2, pair / 2, {random.uniform(-3, 4), random.uniform(-2, 3)}});
      }
    }
  }
  tree.weights.resize(tree.weight_count());
  for (float& weight : tree.weights) {
    weight = random.uniform(-0.1F, 0.1F);
  }
  return tree;
}

ScoreMaps filled(const PartTree& tree, cv::Size size, const std::function<float()>& next_score) {
  ScoreMaps maps(tree.filter_count(), size, map_margin(tree));
  for (int filter = 0; filter < maps.count(); ++filter) {
    for (int cell = 0; cell < size.area(); ++cell) {
      maps.at(filter, {cell % size.width, cell / size.width}) = next_score();
    }
  }
  return maps;
}

/// What the last of these parts adds to the paper's equation 2.
float score_of_last(const PartTree& tree, const ScoreMaps& maps,
                    std::span<const PlacedPart> parts) {
  const int part = static_cast<int>(parts.size()) - 1;
  const PlacedPart& own = parts.back();
  const float appearance = maps.at(own.filter, own.cell);
  if (part == 0) {
    return appearance + kRootBiasGain * tree.weights.back();
  }
  const PlacedPart& parent = parts[tree.parts[part].parent];
  for (int index = 0; index < std::ssize(tree.springs); ++index) {
    const TypeSpring& spring = tree.springs[index];
    if (spring.part == part && spring.type == own.filter % 2 &&
        spring.parent_type == parent.filter % 2) {
      const cv::Point d = own.cell - parent.cell - spring.anchor;
      const float* w = &tree.weights[tree.spring_offset(index)];
      return std::max(std::abs(d.x), std::abs(d.y)) > kSpringReach
                 ? kForbidden
                 : appearance - w[0] * d.x * d.x - w[1] * d.x - w[2] * d.y * d.y - w[3] * d.y +
                       w[4];
    }
  }
  return kForbidden;
}

/// The most that the parts after these can add, by trying every place and type for each.
float brute_force(const PartTree& tree, const ScoreMaps& maps, std::vector<PlacedPart> parts) {
  const int part = static_cast<int>(parts.size());
  if (part == tree.part_count()) {
    return 0;
  }
  parts.emplace_back();
  float best = kForbidden;
  for (int choice = 0; choice < 2 * maps.size().area(); ++choice) {
    parts.back() = {.cell = {choice / 2 % maps.size().width, choice / 2 / maps.size().width},
                    .filter = 2 * part + choice % 2};
    if (const float own = score_of_last(tree, maps, parts); own != kForbidden) {
      best = std::max(best, own + brute_force(tree, maps, parts));
    }
  }
  return best;
}

TEST(TreeScores, AgreesWithBruteForceOnSmallTrees) {
  const std::vector<std::pair<std::vector<int>, cv::Size>> cases = {
      {{-1}, {3, 3}},       {{-1, 0}, {12, 10}},     {{-1, 0, 1}, {9, 2}},
      {{-1, 0, 0}, {2, 9}}, {{-1, 0, 1, 1}, {3, 3}}, {{-1, 0, 0, 1, 2}, {2, 2}}};
  cv::RNG random(1);
  for (int round = 0; round < 5; ++round) {
    for (const auto& [parents, size] : cases) {
      const PartTree tree = random_tree(parents, random);
      const ScoreMaps maps = filled(tree, size, [&] { return random.uniform(-1.0F, 1.0F); });
      const Placement best = TreeScores(tree, maps).best(1, kForbidden).at(0);
      EXPECT_NEAR(best.score, brute_force(tree, maps, {}), 1e-4);
      float own_score = 0;
      for (std::size_t count = 1; count <= parents.size(); ++count) {
        own_score += score_of_last(tree, maps, std::span(best.parts).first(count));
      }
      EXPECT_NEAR(own_score, best.score, 1e-4);
    }
  }
}

TEST(DistanceTransform, GivesTheWorkedExample) {
  std::vector<float> scores(kMapBlock + 2 * kSpringReach, kForbidden);
  std::ranges::copy(std::array{0, 5, 1, 0, 3}, &scores[kSpringReach]);
  std::vector<float> best(kMapBlock, kForbidden);
  raise_by_transform(best, &scores[kSpringReach], 1, stretch_scores(1, 0.5));
  best.resize(5);
  EXPECT_THAT(best, testing::ElementsAre(3.5, 5, 4.5, 2, 3));
}

/// A root, and a child that rests three cells to its right, on one row where all else scores -5.
class TwoParts : public testing::Test {
 protected:
  TwoParts() {
    tree.weights.resize(tree.weight_count());
    tree.weights[tree.spring_offset(0)] = 0.01;
  }

  float& root(int x) { return maps.at(0, {x, 0}); }
  float& child(int x) { return maps.at(1, {x, 0}); }

  PartTree tree{.parts = {{}, {.parent = 0, .first_filter = 1}}, .springs = {{1, 0, 0, {3, 0}}}};
  ScoreMaps maps = filled(tree, {30, 1}, [] { return -5; });
};

TEST_F(TwoParts, OverlappingAndPoorPlacementsAreSuppressed) {
  root(2) = 3;
  root(3) = 2.5;
  root(20) = 2;
  child(5) = child(23) = 0;
  const std::vector<Placement> best = TreeScores(tree, maps).best(10, 0);
  ASSERT_EQ(best.size(), 2);
  EXPECT_EQ(best[0].parts[0].cell.x, 2);
  EXPECT_EQ(best[1].parts[0].cell.x, 20);
}

TEST_F(TwoParts, APartBelowItsThresholdMovesToAPlaceThatPassesOrIsOccluded) {
  root(2) = 1;
  child(5) = 0.5;
  child(8) = 0.56;  // Less 0.09 for the stretch.
  const auto child_under = [&](float threshold) {
    return TreeScores(tree, maps).best(1, 0, std::array{0.0F, threshold}).at(0).parts[1];
  };
  EXPECT_EQ(child_under(0.4).cell.x, 5);
  EXPECT_NEAR(child_under(0.4).lead, 0.03, 1e-6);
  EXPECT_EQ(child_under(0.55).cell.x, 8);
  EXPECT_FALSE(child_under(0.55).occluded);
  EXPECT_EQ(child_under(0.6).cell.x, 5);
  EXPECT_TRUE(child_under(0.6).occluded);
}

}  // namespace
}  // namespace kinfant::tracking
