#include "subject/choose_infant.h"

#include <gmock/gmock.h>

namespace kinfant::subject {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

Person infant_body(double x, Stretch stretch = {0, 60}) {
  return {.visits = {{stretch, {{x, 200}, 100}, {{x, 200}, 100}}},
          .score = 0.6,
          .build = 0.1,
          .reach = 0.8};
}

Person adult(double x, Stretch stretch = {0, 60}) {
  Person body = infant_body(x, stretch);
  body.build = 1;
  body.score = 0.8;
  return body;
}

Person doll(double x, Stretch stretch = {0, 60}) {
  Person body = infant_body(x, stretch);
  body.reach = 0.02;
  body.score = 0.9;
  return body;
}

Choice choose(const std::vector<Person>& bodies, std::optional<Point> subject = {}) {
  return choose_infant(bodies, {subject});
}

auto only_finding(const std::string& code) { return ElementsAre(Field(&Finding::code, code)); }

TEST(ChooseInfant, PrefersTheInfantToAnAdultOrADollThatIsSeenBetterAndLonger) {
  const Choice choice = choose({adult(500), doll(800), infant_body(100, {10, 50})});
  EXPECT_THAT(choice.bodies, ElementsAre(2));
  EXPECT_THAT(choice.findings, only_finding("several_people"));
  EXPECT_FALSE(choice.findings.at(0).stretch);
}

TEST(ChooseInfant, JoinsTheInfantAcrossAGapAndLeavesOutWhoeverFillsIt) {
  const Choice choice = choose({infant_body(100, {0, 20}), adult(120, {21, 29}),
                                doll(700, {22, 28}), infant_body(130, {30, 60})});
  EXPECT_THAT(choice.bodies, UnorderedElementsAre(0, 3));
}

TEST(ChooseInfant, DoesNotGuessBetweenTwins) {
  const Choice choice = choose({infant_body(100), infant_body(500, {20, 45})});
  ASSERT_THAT(choice.findings, only_finding("several_infants"));
  EXPECT_EQ(choice.findings[0].stretch->start_s, 20);
  EXPECT_EQ(choice.findings[0].stretch->end_s, 45);
}

TEST(ChooseInfant, DoesNotMoveOnToTheTwinAfterBothWereLost) {
  const std::vector twins = {infant_body(100, {0, 20}), infant_body(500, {0, 20}),
                             infant_body(510, {25, 60}), infant_body(90, {30, 50})};
  EXPECT_THAT(choose(twins, Point{110, 210}).bodies, UnorderedElementsAre(0, 3));
}

TEST(ChooseInfant, LetsTheUserOverruleBuildAndStillness) {
  EXPECT_THAT(choose({infant_body(100), doll(500)}, Point{500, 220}).bodies, ElementsAre(1));
  EXPECT_THAT(choose({adult(100)}, Point{100, 220}).bodies, ElementsAre(0));
}

TEST(ChooseInfant, ChoosesNobodyRatherThanTheWrongBody) {
  const Choice alone = choose({adult(100)});
  EXPECT_THAT(alone.bodies, IsEmpty());
  EXPECT_THAT(alone.findings, only_finding("adult_only"));
  const Choice missed = choose({infant_body(100)}, Point{600, 200});
  EXPECT_THAT(missed.bodies, IsEmpty());
  EXPECT_THAT(missed.findings, only_finding("subject_not_found"));
}

TEST(ChooseInfant, DoesNotJoinAnInfantWhoAppearsElsewhere) {
  const Choice choice = choose({infant_body(100, {0, 35}), infant_body(500, {36, 60})});
  EXPECT_THAT(choice.bodies, ElementsAre(0));
  ASSERT_THAT(choice.findings, only_finding("infant_elsewhere"));
  EXPECT_EQ(choice.findings[0].stretch->start_s, 36);
}

TEST(ChooseInfant, DoesNotCrossToAnotherInfantByWayOfAGhost) {
  const Choice choice =
      choose({infant_body(100, {0, 35}), infant_body(200, {35, 35.1}), infant_body(300, {36, 60})});
  EXPECT_THAT(choice.bodies, ElementsAre(0, 1));
  EXPECT_THAT(choice.findings, only_finding("infant_elsewhere"));
}

TEST(ChooseInfant, JoinsAnInfantWhoIsLostEveryFewSecondsForTwoHours) {
  constexpr int kPieces = 1800;
  std::vector<Person> bodies = {adult(500, {0, 4.0 * kPieces})};
  for (int piece = 0; piece < kPieces; ++piece) {
    bodies.push_back(infant_body(100, {4.0 * piece, 4.0 * piece + 2}));
  }
  EXPECT_THAT(choose(bodies).bodies, testing::SizeIs(kPieces));
}

}  // namespace
}  // namespace kinfant::subject
