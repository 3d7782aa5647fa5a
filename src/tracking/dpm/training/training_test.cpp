// How well a trained model tracks is tested in tests/commands/part_tracker_test.cpp.

#include <gmock/gmock.h>

#include "simulation/film.h"
#include "simulation/true_poses.h"
#include "support/errors.h"
#include "tracking/dpm/training/part_types.h"
#include "tracking/dpm/training/train_part_model.h"

namespace kinfant::tracking {
namespace {

using enum Joint;
using testing::HasSubstr;
using testing::Optional;

const cv::Size kStillSize(640, 480);

Pose labels_of(std::uint64_t seed, const simulation::Camera& camera = {}) {
  Pose pose;
  std::ranges::copy(simulation::true_poses(simulation::make_infant(seed), camera, 1, 30).pose(0),
                    pose.begin());
  return pose;
}

std::vector<PartExample> infants(int count) {
  const video::Picture blank = video::Picture::from_rgb(cv::Mat::zeros(8, 8, CV_8UC3));
  std::vector<PartExample> examples;
  examples.reserve(count);
  for (int seed = 0; seed < count; ++seed) {
    examples.push_back({blank, labels_of(seed, simulation::make_camera(seed, kStillSize))});
  }
  return examples;
}

TEST(PositiveViews, AreFourteenToAnImageHeadUpWithTheLeftOnTheRight) {
  const std::vector<PartExample> examples = infants(650);
  const std::vector<PositiveView> views = positive_views(examples, 1);
  EXPECT_EQ(views.size(), 9100);
  constexpr int kLeft = 2;  // The shoulders' and the left hip's places in the tree.
  constexpr int kRight = 8;
  constexpr int kHip = 5;
  EXPECT_TRUE(std::ranges::all_of(views, [](const PositiveView& view) {
    return view.places[kLeft].x > view.places[kRight].x &&
           view.places[kLeft].y < view.places[kHip].y;
  }));
  EXPECT_EQ(
      std::ranges::count_if(views, [](const auto& view) { return view.grid.axes().mirrored; }),
      4550);
}

TEST(PartBoxes, AreHalfATrunkAndIgnoreAForeshortenedBone) {
  std::vector<Pose> poses = {labels_of(1), labels_of(1, {.trunk_px = 60}), labels_of(1)};
  poses[2][kLeftWrist] = poses[2][kLeftElbow];
  const double side_px = spine_of(poses[0]).length() / 2;
  EXPECT_THAT(part_box_sides(poses),
              testing::Pointwise(testing::DoubleNear(1e-6), {side_px, side_px / 2, side_px}));
}

TEST(PartTypes, AreThePapersInNumber) {
  const std::vector<PartExample> examples = infants(10);
  const PartTree tree = type_parts(positive_views(examples, 1), false, 1).tree;
  EXPECT_EQ(tree.filter_count(), 94);
  int pairs = 0;
  for (const TreePart& part : std::span(tree.parts).subspan(1)) {
    pairs += part.type_count * tree.parts[part.parent].type_count;
  }
  EXPECT_EQ(pairs, 580);
  EXPECT_EQ(tree.weight_count() + kSpringSize * (pairs - std::ssize(tree.springs)), 78'101);
}

TEST(PartTypes, NameAPartThatIsNeverLabelled) {
  std::vector<PartExample> examples = infants(2);
  for (PartExample& example : examples) {
    example.pose[kLeftWrist] = example.pose[kRightWrist] = {};
  }
  EXPECT_THAT([&] { return type_parts(positive_views(examples, 1), false, 1); },
              FailsWith("left_wrist and left_elbow"));
}

TEST(TrainPartModel, TakesTheCostThatCrossValidatesBestWhateverTheThreads) {
  PartExamples examples;
  for (const int seed : {1, 2}) {
    const video::Picture picture = video::Picture::from_rgb(
        simulation::Film(simulation::make_infant(seed), {}, kStillSize).frame(0));
    examples.infants.push_back(infant_example(picture, labels_of(seed), seed));
    examples.backgrounds.push_back(background_example(picture, labels_of(seed)));
    examples.backgrounds.back().group = seed;
  }
  const PartTrainingResult tuned = train_part_model(examples, {.cost_folds = 2, .rounds = 1}, {});
  ASSERT_EQ(tuned.trials.size(), 5);
  EXPECT_EQ(tuned.cost, std::ranges::min(tuned.trials, {}, &CostTrial::error).cost);

  const PartTrainingResult again =
      train_part_model(examples, {.cost = tuned.cost, .rounds = 1, .threads = 3}, {});
  EXPECT_TRUE(to_arrays(again.model) == to_arrays(tuned.model));
}

TEST(TrainPartModel, AFoldLearnsFromNoPictureOfTheGroupsHeldOut) {
  PartExamples examples{.infants = infants(3), .empties = infants(1)};
  examples.infants[1].group = 1;
  examples.infants[2].group = 2;
  examples.backgrounds = {examples.infants[0], examples.infants[1]};
  const auto in_group = [](int group) { return testing::Field(&PartExample::group, group); };

  const PartExamples known = without_groups(examples, {0});
  EXPECT_THAT(known.infants, testing::ElementsAre(in_group(1), in_group(2)));
  EXPECT_THAT(known.backgrounds, testing::ElementsAre(in_group(1)));
  EXPECT_EQ(known.empties.size(), 1);
  EXPECT_THAT(without_groups(examples, {0, 1}).backgrounds, testing::ElementsAre(in_group(2)));
}

TEST(LabelProblem, NamesWhatIsWrong) {
  const auto problem_with = [](Joint joint, Keypoint label) {
    Pose pose = labels_of(1);
    pose[joint] = label;
    return label_problem(pose, kStillSize);
  };
  EXPECT_EQ(problem_with(kLeftWrist, {}), std::nullopt);
  EXPECT_THAT(problem_with(kLeftHip, {}), Optional(HasSubstr("hip is not labelled")));
  EXPECT_THAT(problem_with(kLeftKnee, {900, 10, 1}), Optional(HasSubstr("far outside")));
  EXPECT_THAT(problem_with(kRightWrist, {0, 0, 1}), Optional(HasSubstr("right_wrist lies")));
  EXPECT_THAT(label_problem(swap_sides(labels_of(1)), kStillSize),
              Optional(HasSubstr("on the right")));
  EXPECT_THAT(label_problem(labels_of(1, {.trunk_px = 9}), kStillSize),
              Optional(HasSubstr("trunk is")));
}

}  // namespace
}  // namespace kinfant::tracking
