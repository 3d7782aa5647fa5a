#include "report/wording.h"

#include <gtest/gtest.h>

namespace kinfant::report {
namespace {

TEST(Wording, ADurationNeverRoundsUpToAMinimumThatItMisses) {
  EXPECT_EQ(format_duration(14.97), "14.9 s");
  EXPECT_EQ(format_duration(14.9999999), "15 s");
  EXPECT_EQ(format_duration(161.9), "2 min 41 s");
  EXPECT_EQ(format_duration(180), "3 min");
  EXPECT_EQ(format_duration(3900), "1 h 5 min");
}

TEST(Wording, AClockCarriesIntoTheNextMinute) {
  EXPECT_EQ(format_clock(59.96), "1:00.0");
  EXPECT_EQ(format_clock(161.5), "2:41.5");
}

TEST(Wording, ANumberThatReadsAsZeroHasNoSign) {
  EXPECT_EQ(with_minus("-0.00"), "0.00");
  EXPECT_EQ(with_minus("-0.01"), "−0.01");
  EXPECT_EQ(with_minus("0.01"), "0.01");
}

}  // namespace
}  // namespace kinfant::report
