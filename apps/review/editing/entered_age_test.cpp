#include "review/editing/entered_age.h"

#include <gmock/gmock.h>

namespace kinfant::review {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

TEST(EnteredAge, FollowsTheRulesOfTheSheetAndRepeatsNoDate) {
  // 164 days since birth, plus 199 of gestation, less 280.
  EXPECT_EQ(entered_age({"", "2026-01-01", "28+3", "14 Jun 2026"}).days, 83);
  EXPECT_EQ(entered_age({.age = "11+6"}).days, 83);
  EXPECT_THAT(entered_age({}).remarks, IsEmpty());

  for (const AgeFields& fields :
       std::vector<AgeFields>{{"", "2026-01-01", "28.3", "2026-06-14"},
                              {"", "01/02/2026", "40", "03/05/2026"},
                              {"", "2026-06-14", "40", "2026-01-01"},
                              {"9", "2026-01-01", "28+3", "2026-06-14"}}) {
    const EnteredAge age = entered_age(fields);
    EXPECT_EQ(age.days, std::nullopt);
    EXPECT_TRUE(age.remarks.at(0).is_error);
    EXPECT_THAT(age.remarks[0].message, testing::Not(HasSubstr("2026")));
  }
}

TEST(EnteredAge, AsksForWhatTheDatesLack) {
  for (const auto& [fields, lacking] : std::vector<std::pair<AgeFields, std::string>>{
           {{"", "2026-01-01", "", "2026-06-14"}, "gestation"},
           {{"", "2026-01-01", "NA", "2026-06-14"}, "gestation"},
           {{"", "2026-01-01", "28+3", ""}, "recording_date"},
           {{"", "", "28+3", "2026-06-14"}, "birth_date"},
           {{"", "", "28+3", ""}, "birth_date"}}) {
    const EnteredAge age = entered_age(fields);
    EXPECT_EQ(age.days, std::nullopt);
    ASSERT_THAT(age.remarks, testing::SizeIs(1));
    EXPECT_TRUE(age.remarks[0].is_error);
    EXPECT_EQ(age.remarks[0].field, lacking);
  }
  EXPECT_EQ(entered_age({"11+6", "2026-01-01", "", "2026-06-14"}).days, 83);
}

}  // namespace
}  // namespace kinfant::review
