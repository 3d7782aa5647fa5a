#include <gmock/gmock.h>

#include <random>
#include <set>

#include "tracking/tune/examine.h"
#include "tracking/tune/hold_out.h"

namespace kinfant::tracking {
namespace {

/// Each look's `trunk_px` is its group's number, and its time counts up within the group.
std::vector<TuningGroup> groups_of(const std::vector<std::pair<TuningGroup::Kind, int>>& sizes) {
  std::vector<TuningGroup> groups;
  for (const auto& [kind, size] : sizes) {
    groups.push_back({kind});
    for (int i = 0; i < size; ++i) {
      groups.back().looks.push_back({.time_s = 1.0 * i, .trunk_px = groups.size() - 1.0});
    }
  }
  return groups;
}

std::multiset<double> numbers_in(const std::vector<TuningGroup>& groups) {
  std::multiset<double> numbers;
  for (const TuningGroup& group : groups) {
    for (const LabelledLook& look : group.looks) {
      numbers.insert(look.trunk_px);
    }
  }
  return numbers;
}

TEST(HoldOut, KeepsEveryGroupWholeAndSomeOnEachSide) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 100; ++trial) {
    std::vector<std::pair<TuningGroup::Kind, int>> sizes(2 + random() % 12);
    for (auto& [kind, size] : sizes) {
      kind = static_cast<TuningGroup::Kind>(random() % 3);
      size = 1 + random() % 40;
    }
    const TuningSplit split = hold_out(groups_of(sizes));
    const std::multiset<double> learned = numbers_in(split.training);
    const std::multiset<double> held = numbers_in(split.held_out);
    ASSERT_TRUE(split.whole_groups && !learned.empty() && !held.empty());
    for (int group = 0; group < std::ssize(sizes); ++group) {
      EXPECT_EQ(std::min(learned.count(group), held.count(group)), 0);
      EXPECT_EQ(learned.count(group) + held.count(group), sizes[group].second);
    }
  }
}

TEST(HoldOut, IsNotContentWithOnePicture) {
  using enum TuningGroup::Kind;
  EXPECT_EQ(
      numbers_in(hold_out(groups_of({{kStills, 2}, {kStills, 200}, {kStills, 200}, {kStills, 200}}))
                     .held_out)
          .size(),
      202);
}

TEST(HoldOut, LearnsFromTheOnlyInfantWithCorrections) {
  using enum TuningGroup::Kind;
  EXPECT_EQ(numbers_in(hold_out(groups_of({{kCorrectedVideos, 9}, {kVideos, 90}})).training),
            numbers_in(groups_of({{kCorrectedVideos, 9}})));
}

TEST(HoldOut, OfOneVideoTakesOneStretchAndSaysSo) {
  const TuningSplit split = hold_out(groups_of({{TuningGroup::Kind::kVideos, 70}}));
  EXPECT_FALSE(split.whole_groups);
  const std::vector<LabelledLook>& held = split.held_out.at(0).looks;
  EXPECT_EQ(std::tuple(held.size(), held.front().time_s, held.back().time_s),
            std::tuple(10, 30, 39));
  EXPECT_EQ(split.training.at(0).looks.size(), 60);
}

TEST(TunedNetwork, IsRefusedIfItIsWorsePoorOrSeesThroughCovers) {
  const auto why = [](std::vector<BeforeAndAfter> scores, double covered = 0.02) {
    return why_refused({.scores = std::move(scores), .covered_reported = covered});
  };
  using testing::HasSubstr;
  using enum LabelOrigin;
  EXPECT_EQ(why({{kAnnotation, 500, {0.9, 0.9}}, {kModel, 500, {0.99, 0.985}}}), "");
  EXPECT_EQ(why({{kCorrection, 500, {0.1, 0.5}}, {kModel, 500, {0.99, 0.97}}}), "");
  EXPECT_THAT(why({{kAnnotation, 500, {0.9, 0.898}}}), HasSubstr("worse"));
  EXPECT_THAT(why({{kModel, 500, {0.99, 0.97}}}), HasSubstr("worse"));
  EXPECT_THAT(why({{kAnnotation, 500, {0.5, 0.9}}, {kModel, 500, {0.99, 0.9}}}),
              HasSubstr("worse"));
  EXPECT_THAT(why({{kAnnotation, 500, {0.9, 0.95}, {}, {0.85, 0.7}}}), HasSubstr("worse"));
  EXPECT_THAT(why({{kAnnotation, 100, {0.03, 0.08}}, {kModel, 900, {0.9, 0.9}}}),
              HasSubstr("agrees too little"));
  EXPECT_THAT(why({{kAnnotation, 12, {0.5, 0.9}}}), HasSubstr("too few"));
  EXPECT_THAT(why({{kAnnotation, 500, {0.5, 0.9}}}, 0.5), HasSubstr("covered"));
}

TEST(TunedNetwork, ItsReliabilityComesFromAnnotationsAlone) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> uniform;
  std::vector<Answer> answers;
  for (int i = 0; i < 4000; ++i) {
    const double score = uniform(random);
    const bool right = uniform(random) < 1 / (1 + std::exp(4 - 8 * score));
    answers.push_back(
        {.origin = LabelOrigin::kAnnotation, .off = right ? 0.1 : 0.3, .score = score});
  }
  EXPECT_NEAR(reliability_of(answers).chance(0.5), 0.5, 0.04);
  EXPECT_NEAR(reliability_of(answers).chance((4 + std::log(9)) / 8), 0.9, 0.025);
  for (Answer& answer : answers) {
    answer.origin = LabelOrigin::kModel;
  }
  EXPECT_EQ(reliability_of(answers).intercept, Reliability().intercept);
}

}  // namespace
}  // namespace kinfant::tracking
