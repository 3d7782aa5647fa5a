#include "ratings/recording_keys.h"

#include <gmock/gmock.h>

namespace kinfant::ratings {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::Ne;

const std::vector<RegisteredRecording> kTwins = {{"left", {"video", "r1", "ann", "100,200", ""}},
                                                 {"right", {"video", "r2", "bob", "500,200", ""}}};

TEST(RecordingKeys, FollowTheContentThroughNewIdsOrANewTrim) {
  const std::vector<RegisteredRecording> known = {{"key", {"video", "r1", "7", "", ""}}};

  EXPECT_THAT(keys_for({{"video", "renamed", "007", "", ""}}, known), ElementsAre("key"));
  EXPECT_THAT(keys_for({{"video", "renamed", "7", "1,1", "start=5"}}, known), ElementsAre("key"));
}

TEST(RecordingKeys, AnotherFileUnderTheSameIdsIsAnotherRecording) {
  EXPECT_THAT(keys_for({{"other", "r1", "ann", "100,200", ""}}, kTwins),
              ElementsAre(AllOf(Ne("left"), Ne("right"))));
}

TEST(RecordingKeys, StayWithTheChildPointedAtWhenTwinsIdsAreSwapped) {
  EXPECT_THAT(
      keys_for({{"video", "r1", "ann", "500,200", ""}, {"video", "r2", "bob", "100,200", ""}},
               kTwins),
      ElementsAre("right", "left"));
}

TEST(RecordingKeys, ATwinWhoIsListedLaterTakesNothingOfTheOthers) {
  EXPECT_THAT(keys_for({{"video", "r1", "bob", "500,200", ""}}, {kTwins.front()}),
              ElementsAre(Ne("left")));
}

TEST(RecordingKeys, RowsThatFitEquallyGetNewAndDistinctKeys) {
  const std::vector<std::string> keys =
      keys_for({{"video", "a", "7", "", "end=60"}, {"video", "b", "7", "", "start=60"}},
               {{"whole", {"video", "r1", "7", "", ""}}});

  EXPECT_THAT(keys, Each(AllOf(Ne("whole"), testing::SizeIs(16))));
  EXPECT_NE(keys[0], keys[1]);
}

}  // namespace
}  // namespace kinfant::ratings
