#include "formats/coco_keypoints.h"

#include <nlohmann/json.hpp>

#include "support/errors.h"
#include "support/files.h"

namespace kinfant::formats {
namespace {

TEST(CocoKeypoints, ReadsAsManyAnnotationsAsCocoHas) {
  std::string content = R"({"images": [{"id": 7, "file_name": "a.jpg"}],)"
                        R"("categories": [{"keypoints": ["nose"]}], "annotations": [)";
  for (int unlabelled = 0; unlabelled < 260'000; ++unlabelled) {
    content += "{},";
  }
  content += R"({"image_id": 7, "keypoints": [3, 4, 2]}]})";
  const TempFolder folder;

  const ImagePoses labels = read_coco_keypoints(folder.write("labels.json", content)).labels;

  ASSERT_EQ(labels.poses.size(), 1);
  EXPECT_EQ(labels.poses[0].file_name, "a.jpg");
  EXPECT_EQ(labels.poses[0].keypoints.at(0).y, 4);
}

TEST(CocoKeypoints, RefusesNestingPastTheLimit) {
  const TempFolder folder;
  const auto read_nested = [&](int depth) {
    return read_coco_keypoints(folder.write(
        "labels.json", R"({"images": [], "annotations": [], "info": )" +
                           std::string(depth - 1, '[') + "0" + std::string(depth - 1, ']') + "}"));
  };

  EXPECT_TRUE(read_nested(16).labels.poses.empty());
  EXPECT_THAT([&] { read_nested(17); }, FailsWith("nested more than 16 deep"));
}

/// Of one image, 40 by 30 pixels.
CocoAnnotations read_with(const std::string& categories, const std::string& annotations,
                          const std::map<std::string, std::string>& joint_names = {}) {
  const TempFolder folder;
  return read_coco_keypoints(
      folder.write("labels.json",
                   R"({"images": [{"id": 7, "file_name": "a.jpg", "width": 40, "height": 30},)"
                   R"({"id": 8, "file_name": "b.jpg", "width": 0, "height": null}],)"
                   R"("categories": [)" +
                       categories + R"(], "annotations": [)" + annotations + "]}"),
      joint_names);
}

TEST(CocoKeypoints, GivesTheLabelledSizeWhereItIsKnown) {
  const std::vector<ImagePose> poses =
      read_with(R"({"id": 1, "keypoints": ["nose"]})", R"({"image_id": 7, "keypoints": [9, 9, 2]},)"
                                                       R"({"image_id": 8, "keypoints": [9, 9, 2]})")
          .labels.poses;
  EXPECT_EQ(std::pair(poses.at(0).width, poses.at(0).height), std::pair(40, 30));
  EXPECT_EQ(std::pair(poses.at(1).width, poses.at(1).height), std::pair(0, 0));
}

TEST(CocoKeypoints, ReadsAndWritesEachAnnotationInItsOwnCategory) {
  const std::string categories = R"({"id": 3, "keypoints": ["corner"]}, {"id": 4, "name": "box"},)"
                                 R"({"id": 2, "keypoints": ["left_elbow", "left_wrist"]},)"
                                 R"({"id": 1, "keypoints": ["left_wrist", "navel", "left_elbow"]})";
  const CocoAnnotations file = read_with(
      categories, R"({"image_id": 7, "category_id": 3, "keypoints": [9, 9, 2]},)"
                  R"({"image_id": 7, "category_id": 4, "keypoints": []},)"
                  R"({"image_id": 7, "category_id": 1, "keypoints": [1, 2, 2, 3, 4, 2, 5, 6, 2]},)"
                  R"({"image_id": 8, "category_id": 2, "keypoints": [5, 6, 2, 1, 2, 2]})");

  ASSERT_EQ(file.labels.poses.size(), 2);
  for (const ImagePose& pose : file.labels.poses) {
    EXPECT_EQ(pose.keypoints[file.labels.skeleton.index(Joint::kLeftWrist)].x, 1);
    EXPECT_EQ(pose.keypoints[file.labels.skeleton.index(Joint::kLeftElbow)].x, 5);
  }
  const auto results = nlohmann::json::parse(to_coco_results(file.labels, file.categories));
  EXPECT_EQ(results[0]["keypoints"], nlohmann::json({1, 2, 1, 0, 0, 0, 5, 6, 1}));
  EXPECT_EQ(results[1]["keypoints"], nlohmann::json({5, 6, 1, 1, 2, 1}));
  EXPECT_THAT(
      [&] {
        read_with(categories, R"({"image_id": 7, "category_id": 4, "keypoints": [1, 2, 2]})");
      },
      FailsWith("a.jpg: an annotation is of category 4"));
}

TEST(CocoKeypoints, KeepsACategoryIdOfMoreThan32Bits) {
  const CocoAnnotations file =
      read_with(R"({"id": 1767225600000, "keypoints": ["nose"]})",
                R"({"image_id": 7, "category_id": 1767225600000, "keypoints": [1, 2, 2]})");

  EXPECT_EQ(file.labels.poses.at(0).category_id, 1'767'225'600'000);
}

TEST(CocoKeypoints, TakesTheJointsThatTheUserNames) {
  const std::string categories = R"({"id": 1, "keypoints": ["1", "2"]})";
  const std::string annotation = R"({"image_id": 7, "keypoints": [1, 2, 2, 3, 4, 2]})";

  const ImagePoses labels = read_with(categories, annotation, {{"2", "left_knee"}}).labels;

  EXPECT_EQ(labels.poses.at(0).keypoints[labels.skeleton.index(Joint::kLeftKnee)].x, 3);
  EXPECT_THAT([&] { read_with(categories, annotation); }, FailsWith("`joint_names`"));
  EXPECT_THAT([&] { read_with(categories, annotation, {{"3", "left_knee"}}); },
              FailsWith("has no point '3'"));
}

}  // namespace
}  // namespace kinfant::formats
