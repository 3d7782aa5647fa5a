#include "formats/seed_points_file.h"

#include "support/errors.h"
#include "support/files.h"

namespace kinfant::formats {
namespace {

const std::string kSegments =
    "head_x,head_y,trunk_x,trunk_y,left_arm_x,left_arm_y,right_arm_x,right_arm_y,left_leg_x,"
    "left_leg_y,right_leg_x,right_leg_y\n";
const std::string kHeader = "frame," + kSegments;
const std::string kPose = ",100,20,100,100,150,80,50,80,130,180,70,180\n";

std::vector<SeedPoints> read_seed_text(const std::string& text) {
  const TempFolder folder;
  return read_seed_points(folder.write("marks.csv", text), {200, 240});
}

TEST(Seeds, AreSortedAndMayLeaveALimbOut) {
  const auto seeds =
      read_seed_text(kHeader + "500,100,20,100,100,,,50,80,130,180,70,181.5\n0" + kPose);

  ASSERT_EQ(seeds.size(), 2);
  EXPECT_EQ(seeds[0].frame, 0);
  EXPECT_EQ(seeds[0].segments[2].x, 150);
  EXPECT_EQ(seeds[1].frame, 500);
  EXPECT_FALSE(seeds[1].segments[2].present());
  EXPECT_EQ(seeds[1].segments[5].y, 181.5);
}

TEST(Seeds, AreReadAsASpreadsheetSavesThem) {
  const auto seeds = read_seed_text(
      "\xEF\xBB\xBFInfant 7\r\nTime s;Trunk X;Trunk Y;Head X;Head Y;Left arm X;Left arm Y;"
      "Right arm X;Right arm Y;Left leg X;Left leg Y;Right leg X;Right leg Y;Note\r\n\r\n"
      "1,5;100;100;100;20,25;150;80;50;80;130;180;70;180;calm\r\n");

  ASSERT_EQ(seeds.size(), 1);
  EXPECT_EQ(seeds[0].frame, std::nullopt);
  EXPECT_EQ(seeds[0].time_s, 1.5);
  EXPECT_EQ(seeds[0].segments[kHeadSegment].y, 20.25);
}

TEST(Seeds, ErrorsNameTheLineAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {kHeader, "has no marks"},
      {"picture," + kSegments, ":1: there is no column 'frame'"},
      {"frame,head_x,head_y\n", ":1: there is no column 'trunk_x'"},
      {kHeader + "1.5" + kPose, ":2: the frame must be a whole number"},
      {kHeader + kPose, ":2: the frame must be a whole number"},
      {"time_s," + kSegments + "-1" + kPose, ":2: time_s must be"},
      {kHeader + "7" + kPose + "7" + kPose, ":3: line 2 has marked this frame already"},
      {kHeader + "0,,,100,100,150,80,50,80,130,180,70,180\n", ":2: the head is not marked"},
      {kHeader + "0,100,20,100,100,150,,50,80,130,180,70,180\n", "left arm has only one"},
      {kHeader + "0,100,20,100,100,250,80,50,80,130,180,70,180\n", "not inside the picture"},
      {kHeader + "0,100,20,100,100,0,0,50,80,130,180,70,180\n", "not inside the picture"},
      {kHeader + "0,.5,.1,.5,.4,.7,.3,.3,.3,.6,.8,.4,.8\n", "Give pixels"},
      {kHeader + "0,100,80,100,100,150,80,50,80,130,180,70,180\n", "further from the trunk"},
      {kHeader + "0,100,20,100,100,50,80,150,80,70,180,130,180\n", "seem to be exchanged"}};
  for (const auto& [text, message] : cases) {
    EXPECT_THAT([&] { read_seed_text(text); }, FailsWith(message)) << text;
  }
}

TEST(Seeds, MayShowCrossedLegs) {
  EXPECT_EQ(read_seed_text(kHeader + "0,100,20,100,100,150,80,50,80,90,180,110,180\n").size(), 1);
}

}  // namespace
}  // namespace kinfant::formats
