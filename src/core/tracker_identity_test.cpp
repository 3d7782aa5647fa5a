#include "core/tracker_identity.h"

#include <gtest/gtest.h>

namespace kinfant {
namespace {

bool alike(const TrackerIdentity& a, const TrackerIdentity& b) {
  EXPECT_EQ(a.may_be(b), b.may_be(a));
  return a.may_be(b);
}

TEST(TrackerIdentity, AnotherRevisionIsAnotherTrackerHoweverLittleElseIsKnown) {
  const TrackerIdentity second{"mine", "aa", 2};
  for (const TrackerIdentity& first :
       {TrackerIdentity{"mine", "aa", 1}, {"mine", "", 1}, {"mine", "", 0}, {"", "", 1}}) {
    EXPECT_FALSE(alike(first, second)) << first.describe();
    EXPECT_TRUE(alike(first, {"mine", "aa", 1})) << first.describe();
    EXPECT_TRUE(first.may_be_a_revision_of(second)) << first.describe();
  }
  EXPECT_TRUE(alike({"", "", 2}, second));
  EXPECT_FALSE(alike({"", "", 2}, {"openpose"}));
  EXPECT_FALSE(TrackerIdentity("openpose").may_be_a_revision_of({"", "", 2}));
  EXPECT_TRUE(alike({}, second));
}

TEST(TrackerIdentity, NotAdaptingIsAnotherUseOfTheSameWeights) {
  EXPECT_FALSE(alike({"mine+flow", "aa", 2}, {"mine+flow+no-adapt", "aa", 2}));
  EXPECT_FALSE(alike({"flow", "aa", 2}, {"flow+no-adapt", "aa", 2}));
  EXPECT_TRUE(alike({"mine+flow+no-adapt", "aa", 2}, {"renamed+flow+no-adapt", "aa", 2}));
}

TEST(TrackerIdentity, OnlyKinfantsOwnImplyTheFirstRevision) {
  for (const TrackerIdentity& own :
       {TrackerIdentity{"mine", "aa"}, {"mine+flow"}, {"parts:demo"}, {"flow"}}) {
    EXPECT_EQ(with_implied_revision(own, false).revision, 1) << own.name;
  }
  EXPECT_EQ(with_implied_revision({}, /*simulated=*/true).revision, 1);
  EXPECT_EQ(with_implied_revision({"simulated"}, /*simulated=*/true).revision, 0);
  EXPECT_EQ(with_implied_revision({"openpose"}, false).revision, 0);
  EXPECT_EQ(with_implied_revision({}, false).revision, 0);
}

}  // namespace
}  // namespace kinfant
