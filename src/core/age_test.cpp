#include "core/age.h"

#include "support/errors.h"

namespace kinfant {
namespace {

TEST(Age, ReadsWeeksAndDays) {
  EXPECT_EQ(parse_age_days("12+3"), 87);
  EXPECT_EQ(parse_age_days(" 12 + 3 "), 87);
  EXPECT_EQ(parse_age_days("12"), 84);
  EXPECT_EQ(parse_age_days("09+0"), 63);
  EXPECT_EQ(parse_age_days("12w"), 84);
  for (const char* text : {"12w3d", "12W 3D", "12 weeks 3 days", "12+3/7", "12 3/7"}) {
    EXPECT_EQ(parse_age_days(text), 87) << text;
  }
}

TEST(Age, BeforeTermIsGestationLessFortyWeeks) {
  EXPECT_EQ(parse_age_days("-3+2"), 37 * 7 + 2 - 280);
  EXPECT_EQ(format_age(-1), "-1+6");
}

TEST(Age, EveryAgeSurvivesFormatting) {
  for (int days = -140; days <= 730; ++days) {
    EXPECT_EQ(parse_age_days(format_age(days)), days);
  }
}

TEST(Age, RefusesWhatCouldMeanTwoThings) {
  for (const char* text : {"12.3", "12,3", "-0+3", "-3w2d"}) {
    EXPECT_THAT([&] { return parse_age_days(text); }, FailsWith("ambiguous")) << text;
  }
}

TEST(Age, RefusesWhatIsNoAge) {
  for (const char* text : {"", "twelve", "12+", "+3", "12+3+1", "12-3", "99999999999"}) {
    EXPECT_THAT([&] { return parse_age_days(text); }, FailsWith("such as 12+3")) << text;
  }
  EXPECT_THAT([] { return parse_age_days("12+7"); }, FailsWith("0 to 6"));
  EXPECT_THAT([] { return parse_age_days("120"); }, FailsWith("due date"));
}

TEST(Age, IsDescribedInWords) {
  EXPECT_EQ(describe_age(87), "12 weeks 3 days after term");
  EXPECT_EQ(describe_age(7), "1 week after term");
  EXPECT_EQ(describe_age(0), "at term");
  EXPECT_EQ(describe_age(-19), "2 weeks 5 days before term");
}

}  // namespace
}  // namespace kinfant
