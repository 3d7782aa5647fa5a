#include "formats/corrections_file.h"

#include "core/corrections.h"
#include "support/errors.h"

namespace kinfant::formats {
namespace {

TEST(CorrectionsFile, ReadsPlacesHiddenJointsAndSwaps) {
  using enum TrackCorrection::Kind;
  const std::vector<TrackCorrection> read = parse_corrections(
      "Joint;Y;X;Frame;last_frame;kind\nLeft wrist;2,5;1;7\nnose;;;8;12\nright_knee;;;0;3;Swap\n",
      "fixes.csv");
  ASSERT_EQ(read.size(), 3);
  EXPECT_EQ(std::tuple(read[0].kind, read[0].joint, read[0].frame, read[0].last()),
            std::tuple(kPlace, Joint::kLeftWrist, 7, 7));
  EXPECT_EQ(distance(read[0].position, {1, 2.5}), 0);
  EXPECT_EQ(std::tuple(read[1].kind, read[1].joint, read[1].last()),
            std::tuple(kHide, Joint::kNose, 12));
  EXPECT_EQ(std::tuple(read[2].kind, read[2].where), std::tuple(kSwap, "fixes.csv:4"));
  EXPECT_EQ(to_corrections_csv(read),
            "frame,joint,x,y,last_frame,kind\n7,left_wrist,1,2.5,,place\n8,nose,,,12,hide\n"
            "0,right_knee,,,3,swap\n");
}

TEST(CorrectionsFile, NamesABadRow) {
  for (const auto& [row, cause] : {std::pair("1,left_paw,1,1", "'left_paw' is no joint"),
                                   {"1.5,nose,1,1", "a frame is a whole number"},
                                   {"-1,nose,1,1", "a frame is a whole number"},
                                   {",nose,1,1", "the row has no frame"},
                                   {"1,nose,1,", "a joint's place needs both x and y"},
                                   {"1,nose,here,1", "'here' in column 3"},
                                   {"1,nose,#REF!,#REF!", "'#REF!' is a spreadsheet's error"},
                                   {"1,nose,1,1,5", "a joint is placed in one frame"},
                                   {"5,nose,,,1", "its last frame comes before"},
                                   {"1,nose,,,5,swap", "that joint has no left and right"},
                                   {"1,left_hip,1,1,,hide", "leave x and y empty to hide"},
                                   {"1,nose,,,,move", "the kind 'move'"}}) {
    const std::string file = std::string("frame,joint,x,y,last_frame,kind\n0,nose,1,1\n") + row;
    EXPECT_THAT([&] { return parse_corrections(file, "fixes.csv"); },
                FailsWith(std::string("fixes.csv:3: ") + cause));
  }
  EXPECT_THAT([] { return parse_corrections("frame,joint,x\n", "fixes.csv"); },
              FailsWith("no column 'y'"));
}

TEST(CorrectionsFile, RefusesMoreThanTheLimit) {
  std::string file = "frame,joint,x,y,last_frame\n";
  for (int row = 0; row < 20; ++row) {
    file += "0,nose,,,499999\n";
  }
  EXPECT_THAT([&] { return parse_corrections(file, "fixes.csv"); },
              FailsWith("fixes.csv:21: a recording takes up to"));
}

}  // namespace
}  // namespace kinfant::formats
