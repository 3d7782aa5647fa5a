#include "cohort/target.h"

#include "support/errors.h"

namespace kinfant::cohort {
namespace {

using testing::ElementsAre;

TEST(Target, LetterCaseAndPaddingMakeNoClass) {
  const Target target =
      make_target("fidgety", {"Present", "Absent", "absent ", "ABSENT", "", "NA", "none"});

  EXPECT_THAT(target.classes, ElementsAre("Absent", "none", "Present"));
  EXPECT_THAT(target.labels, ElementsAre(2, 0, 0, 0, std::nullopt, std::nullopt, 1));
  EXPECT_EQ(find_class(target, " PRESENT"), 2);
  EXPECT_EQ(find_class(target, "sporadic"), std::nullopt);
}

TEST(Target, FoldsAccentedLettersInnerSpacesAndAFullStop) {
  EXPECT_THAT(make_target("risk", {"très élevé", "TRÈS  ÉLEVÉ", "Très élevé."}).labels,
              ElementsAre(0, 0, 0));
}

TEST(Target, OrdersNumbersByValue) {
  const Target target = make_target("level", {"10", "2", "2.0", "2,0", "-1"});

  EXPECT_THAT(target.classes, ElementsAre("-1", "2", "10"));
  EXPECT_THAT(target.labels, ElementsAre(2, 1, 1, 1, 0));
}

TEST(Target, FindsAColumnOrListsThem) {
  const Cohort cohort{.columns = {"MRI result", "cp"},
                      .recordings = {{.site = "Oslo", .values = {"normal", "0"}}}};

  EXPECT_THAT(make_target(cohort, "mri_result").classes, ElementsAre("normal"));
  EXPECT_THAT(column_values(cohort, "Site"), ElementsAre("Oslo"));
  EXPECT_THAT([&] { (void)make_target(cohort, "outcome"); }, FailsWith("MRI result, cp"));
}

Cohort with_ratings(const std::vector<std::string>& ratings) {
  Cohort cohort{.columns = {"rating", "MRI: a=b"}};
  for (const std::string& rating : ratings) {
    cohort.recordings.push_back({.values = {rating, "normal"}});
  }
  return cohort;
}

TEST(Target, GroupsValuesAsToldAndLeavesOutThoseWithoutAName) {
  const Cohort cohort = with_ratings({"Absent", "sporadic", "continual", "abnormal", ""});

  EXPECT_THAT(column_values(cohort, "rating: few=absent, sporadic / many=continual,x /=abnormal"),
              ElementsAre("few", "few", "many", "", ""));
  EXPECT_THAT(column_values(cohort, "MRI: a=b"), testing::Each("normal"));
}

TEST(Target, RefusesGroupsThatMissOrRepeatAValue) {
  const auto grouping = [](const char* text) {
    return [text] { (void)column_values(with_ratings({"absent", "sporadic"}), text); };
  };

  EXPECT_THAT(grouping("rating:a=absent/b=sporadc"), FailsWith("holds 'sporadic'"));
  EXPECT_THAT(grouping("rating:a=absent,sporadic/b=Absent"), FailsWith("'Absent' twice"));
  EXPECT_THAT(grouping("rating:absent"), FailsWith("NAME=VALUE"));
}

}  // namespace
}  // namespace kinfant::cohort
