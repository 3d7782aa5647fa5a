#include "experiment/evaluate_columns.h"

#include "support/errors.h"

namespace kinfant::experiment {
namespace {

ColumnPredictor below_1500(const std::string& weight) {
  const Cohort cohort{.columns = {"weight"},
                      .recordings = {{.values = {"980"}}, {.values = {weight}}}};
  return read_column_predictor("weight<1500", cohort, {"no", "yes"});
}

TEST(ColumnPredictor, TakesNoThousandsSeparatorForADecimalComma) {
  EXPECT_THAT([] { (void)below_1500("3,250"); }, FailsWith("thousands separator"));
  EXPECT_EQ(below_1500("3250,5").threshold, -1500);
}

}  // namespace
}  // namespace kinfant::experiment
