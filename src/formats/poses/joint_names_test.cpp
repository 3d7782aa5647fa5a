#include "formats/poses/joint_names.h"

#include "support/errors.h"

namespace kinfant::formats {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> matched(const std::vector<std::string>& names,
                                 const std::map<std::string, std::string>& chosen = {}) {
  return match_joints(names, chosen, "p.csv").skeleton.names();
}

TEST(MatchJoints, KnowsTheUsualSpellings) {
  for (const char* name : {"left_wrist", "LWrist", "leftWrist", "wrist_l", "LEFT_WRIST",
                           "Left Wrist", "wrist-left", "L.Wrist", "lwri", "LHand"}) {
    EXPECT_THAT(matched({name}), ElementsAre("left_wrist")) << name;
  }
  EXPECT_THAT(matched({"shoulder_r", "REar", "Crown", "upper_neck", "RHeel"}),
              ElementsAre("right_shoulder", "right_ear", "head", "neck", "right_ankle"));
}

TEST(MatchJoints, PrefersTheTrueJointAndSaysWhenItTakesAStandIn) {
  EXPECT_THAT(matched({"LHand", "LWrist", "RFoot", "RHeel"}),
              ElementsAre("LHand", "left_wrist", "RFoot", "right_ankle"));
  EXPECT_THAT(match_joints({"LHand", "LWrist"}, {}, "").findings, IsEmpty());
  EXPECT_THAT(match_joints({"LHand"}, {}, "").findings.at(0).message,
              HasSubstr("'LHand' as the left_wrist"));
}

TEST(MatchJoints, DoesNotTakeABodyModelsCollarForTheShoulder) {
  EXPECT_THAT(matched({"left_shoulder", "leftUpperArm", "leftForeArm", "leftCalf"}),
              ElementsAre("left_shoulder_2", "left_shoulder", "left_elbow", "left_knee"));
}

TEST(MatchJoints, CarriesOtherPointsUnderTheirOwnNames) {
  EXPECT_THAT(matched({"Wrist", "Tail base", "toe", "Toe", ""}),
              ElementsAre("Wrist", "Tail base", "toe", "Toe_2", "point"));
}

TEST(MatchJoints, LetsTheUserOverruleTheNames) {
  EXPECT_THAT(matched({"Paw1", "left_wrist"}, {{"paw1", "left_wrist"}}),
              ElementsAre("left_wrist", "left_wrist_2"));
  EXPECT_THAT(matched({"LHip", "RHip"}, {{"LHip", "right_hip"}, {"RHip", "left_hip"}}),
              ElementsAre("right_hip", "left_hip"));
  EXPECT_THAT([] { matched({"a", "b"}, {{"c", "nose"}}); }, FailsWith("Its points are: a, b"));
  EXPECT_THAT([] { matched({"a"}, {{"a", "tail"}}); }, FailsWith("not one of Kinfant's joints"));
}

TEST(MatchJoints, RefusesToGuessBetweenTwoThatFitEqually) {
  EXPECT_THAT([] { matched({"LKnee", "knee_l"}); }, FailsWith("`joint_names` left_knee=NAME"));
  EXPECT_THAT(matched({"LKnee", "knee_l"}, {{"knee_l", "left_knee"}}),
              ElementsAre("LKnee", "left_knee"));
}

}  // namespace
}  // namespace kinfant::formats
