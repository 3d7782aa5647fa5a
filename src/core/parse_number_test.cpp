#include "core/parse_number.h"

#include <gtest/gtest.h>

namespace kinfant {
namespace {

TEST(ParseNumber, TakesOnlyAWholeTextThatIsFinite) {
  EXPECT_EQ(parse_number("-2.5e1"), -25.0);
  EXPECT_EQ(parse_number<int>("12"), 12);
  for (const char* text : {"", "1 ", "1,5", "1x", "inf", "nan", "1e999"}) {
    EXPECT_EQ(parse_number(text), std::nullopt) << text;
  }
  EXPECT_EQ(parse_number<int>("1.5"), std::nullopt);
  EXPECT_EQ(parse_number<int>("9999999999"), std::nullopt);
}

}  // namespace
}  // namespace kinfant
