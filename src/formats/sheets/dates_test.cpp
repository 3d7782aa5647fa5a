#include "formats/sheets/dates.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "formats/sheets/date_mask.h"

namespace kinfant::formats {
namespace {

using namespace std::chrono_literals;
using enum DateOrder;

constexpr Date kJune14 = 2026y / 6 / 14;

TEST(Dates, FormsThatSettleTheirOwnOrderReadAlikeInAnyOrder) {
  for (const char* text :
       {"2026-06-14", " 2026/6/14 ", "2026.06.14", "20260614", "2026-06-14 23:59:00",
        "2026-06-14T08:30:00.5+02:00", "14 Jun 2026", "14-JUN-26", "14jun2026", "14th June 2026",
        "June 14, 2026", "Sunday, June 14, 2026", "2026-Jun-14", "2026年6月14日", "46187",
        "46187,75"}) {
    for (const DateOrder order : kDateOrders) {
      EXPECT_EQ(parse_date(text, order), kJune14) << text;
    }
  }
}

TEST(Dates, TheOrderDecidesTheRest) {
  EXPECT_EQ(parse_date("01/02/2026", kDayFirst), Date(2026y / 2 / 1));
  EXPECT_EQ(parse_date("1/2/26 3:15 PM", kMonthFirst), Date(2026y / 1 / 2));
  EXPECT_EQ(parse_date("26-02-01", kYearFirst), Date(2026y / 2 / 1));
  EXPECT_EQ(parse_date("14. 6. 2026", kDayFirst), kJune14);
  EXPECT_EQ(parse_date("14.06.2026", kMonthFirst), std::nullopt);
}

TEST(Dates, RefusesDaysThatDoNotExistAndOtherText) {
  for (const char* text : {"2026-02-29", "2026-13-01", "31/04/2026", "0026-06-14", "2026-06", "",
                           "28+3", "3500", "14 Foo 2026", "2026-06-14 or 15"}) {
    EXPECT_EQ(parse_date(text, kDayFirst), std::nullopt) << text;
  }
  EXPECT_EQ(parse_date("2024-02-29", kDayFirst), Date(2024y / 2 / 29));
}

TEST(Dates, AnyDayReadsBackAndIsMaskedInEachWayOfWritingIt) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const Date date = Date(2000y / 1 / 1) + std::chrono::days(random() % 15'000);
    const std::chrono::year_month_day parts(date);
    const int year = static_cast<int>(parts.year());
    const auto month = static_cast<unsigned>(parts.month());
    const auto day = static_cast<unsigned>(parts.day());
    for (const auto& [text, order] :
         {std::pair(format_date(date), kMonthFirst),
          std::pair(fmt::format("{}{:02}{:02}", year, month, day), kDayFirst),
          std::pair(fmt::format("{:02}.{:02}.{}", day, month, year), kDayFirst),
          std::pair(fmt::format("{}/{}/{:02}", month, day, year % 100), kMonthFirst),
          std::pair(fmt::format("{:02}-{:02}-{:02}", year % 100, month, day), kYearFirst)}) {
      EXPECT_EQ(parse_date(text, order), date) << text;
      EXPECT_EQ(DateMask()("seen " + text + ", calm", DateContext::kText), "seen DATE, calm")
          << text;
    }
  }
}

TEST(DateMask, TakesDatesOutOfTheNamesThatCamerasGive) {
  for (const auto& [name, masked] :
       {std::pair("VID_20260614_101112.mp4", "VID_DATE_101112.mp4"),
        std::pair("VID-20260614-WA0007.mp4", "VID-DATE-WA0007.mp4"),
        std::pair("20260614101112.mts", "DATE.mts"), std::pair("007_140626.mov", "007_DATE.mov"),
        std::pair("a_14_06_26.mov", "a_DATE.mov"), std::pair("1781431872000.mp4", "DATE.mp4"),
        std::pair("p1_14Juni2026.avi", "p1_DATE.avi"), std::pair("p1_14JUN26.avi", "p1_DATE.avi"),
        std::pair("Jun14_2026.avi", "DATE.avi"), std::pair("2026/06/14/a.mp4", "DATE/a.mp4")}) {
    EXPECT_EQ(DateMask()(name, DateContext::kFileName), masked);
  }
}

TEST(DateMask, TakesOutADayAndMonthWithoutAYear) {
  for (const auto& [text, masked] :
       {std::pair("14Jun_baby.mp4", "DATE_baby.mp4"), std::pair("june14th.mp4", "DATE.mp4"),
        std::pair("a_14_June_b", "a_DATE_b"), std::pair("babyJune14", "babyDATE"),
        std::pair("1Jan", "DATE"), std::pair("born 14.6. at home", "born DATE. at home"),
        std::pair("14MARKERS", "14MARKERS"), std::pair("omar 12", "omar 12"),
        std::pair("MAR1", "MAR1"), std::pair("Apgar 9/10", "Apgar 9/10")}) {
    EXPECT_EQ(DateMask()(text, DateContext::kText), masked);
  }
  EXPECT_EQ(DateMask()("a_jun14.mp4", DateContext::kFileName), "a_DATE.mp4");
}

TEST(DateMask, LeavesIdsAndNumbersAlone) {
  for (const char* text : {"007", "IMG_1234.MOV", "infant_001", "site1_set01", "0.20260614", "28+3",
                           "3 decreased", "2 of 3", "2019-45-67", "000123"}) {
    EXPECT_EQ(DateMask()(text, DateContext::kFileName), text);
  }
  EXPECT_EQ(DateMask()("01-02-03", DateContext::kId), "01-02-03");
}

TEST(DateMask, FindsAKnownDateInsideAnIdentityNumber) {
  const DateMask mask(std::array{kJune14});

  EXPECT_EQ(mask("14062651234", DateContext::kId), "DATE51234");
  EXPECT_EQ(mask("110101202606140011", DateContext::kId), "110101DATE0011");
  EXPECT_EQ(mask("15062651234", DateContext::kId), "15062651234");
}

}  // namespace
}  // namespace kinfant::formats
