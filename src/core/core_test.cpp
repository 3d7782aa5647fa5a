#include <gtest/gtest.h>

#include "core/error.h"
#include "kinfant/pose_track.h"
#include "support/errors.h"
#include "support/files.h"
#include "system/input_file.h"
#include "system/same_file.h"
#include "system/sha256.h"
#include "system/staged_files.h"

namespace kinfant {
namespace {

namespace fs = std::filesystem;

TEST(Joint, OppositeChangesOnlyTheSide) {
  EXPECT_EQ(opposite(Joint::kLeftWrist), Joint::kRightWrist);
  EXPECT_EQ(opposite(Joint::kRightEar), Joint::kLeftEar);
  EXPECT_EQ(opposite(Joint::kNeck), Joint::kNeck);
}

TEST(Skeleton, FindsJointsByNameInAnyOrder) {
  const Skeleton skeleton({"tail", "right_toe", "left_wrist", "left_toe"});
  EXPECT_EQ(skeleton.index(Joint::kLeftWrist), 2);
  EXPECT_FALSE(skeleton.has(Joint::kRightWrist));
  EXPECT_EQ(skeleton.opposite(1), 3);
  EXPECT_EQ(skeleton.opposite(2), 2);
}

TEST(Skeleton, RefusesARepeatedName) {
  EXPECT_THAT([] { Skeleton({"nose", "nose"}); }, FailsWith("Two joints are named 'nose'"));
}

TEST(PoseTrack, LastsUntilTheEndOfItsLastFrame) {
  EXPECT_NEAR(PoseTrack::at_rate(Skeleton::coco17(), 300, 30).duration_s(), 10, 1e-9);
}

TEST(PoseTrack, RefusesTimesThatDoNotIncrease) {
  EXPECT_THROW(PoseTrack(Skeleton::coco17(), {0, 0.1, 0.1}), std::invalid_argument);
}

TEST(Sha256, MatchesTheExampleOfFips180) {
  const TempFolder folder;
  const std::string expected = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
  EXPECT_EQ(system::sha256("abc"), expected);
  EXPECT_EQ(system::sha256_of_file(folder.write("file", "abc")), expected);
}

TEST(StagedFiles, LeavesEarlierFilesAndNothingElseWithoutACommit) {
  const TempFolder folder;
  const fs::path path = folder.write("result.json", "old");
  {
    system::StagedFiles files;
    files.write(path, "new");
    files.write(folder / "report.html", "new");
  }
  EXPECT_EQ(read_text(path), "old");
  EXPECT_EQ(list_folder(folder.path()), std::vector<std::string>{"result.json"});
}

TEST(StagedFiles, ReplacesFilesOnCommit) {
  const TempFolder folder;
  const fs::path path = folder.write("result.json", "old");
  system::write_file(path, "new");
  EXPECT_EQ(read_text(path), "new");
  EXPECT_EQ(list_folder(folder.path()), std::vector<std::string>{"result.json"});
}

TEST(SameFile, SeesThroughLinksAndSpellings) {
  const TempFolder folder;
  const fs::path path = folder.write("poses.csv", "text");
  fs::create_symlink(path, folder / "soft");
  fs::create_hard_link(path, folder / "hard");
  EXPECT_TRUE(system::same_file(path, folder / "soft"));
  EXPECT_TRUE(system::same_file(path, folder / "hard"));
  EXPECT_TRUE(system::same_file(path, folder / "./poses.csv"));
  EXPECT_FALSE(system::same_file(path, folder.write("copy.csv", "text")));
  EXPECT_FALSE(system::same_file(folder / "absent", folder / "absent"));
}

TEST(InputFile, NamesWhyAFileIsRefused) {
  const TempFolder folder;
  EXPECT_THAT([&] { system::require_input_file(folder / "none", 9); }, FailsWith("no such file"));
  EXPECT_THAT([&] { system::require_input_file(folder.path(), 9); },
              FailsWith("not an ordinary file"));
  EXPECT_THAT([&] { system::require_input_file(folder.write("a", ""), 9); }, FailsWith("empty"));
  EXPECT_THAT([&] { system::require_input_file(folder.write("b", "abc"), 2); },
              FailsWith("too large"));
}

}  // namespace
}  // namespace kinfant
