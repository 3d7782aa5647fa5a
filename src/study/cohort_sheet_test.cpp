#include "study/cohort_sheet.h"

#include <fmt/ranges.h>

#include "formats/sheets/data_table.h"
#include "study/sheet_ages.h"
#include "support/errors.h"
#include "support/files.h"

namespace kinfant {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Effect = Problem::Effect;

constexpr std::string_view kDatesHeader = "file,infant,birth_date,gestation,recording_date\n";

CohortSheet parse(std::string_view content, const CohortSheetOptions& options = {}) {
  return parse_cohort_sheet(content, "data/sheet.csv", options);
}

CohortSheet parse_dates(const std::string& rows, std::optional<DateOrder> order = {}) {
  return parse(std::string(kDatesHeader) + rows, {.date_order = order});
}

std::vector<std::string> problems(const CohortSheet& sheet, Effect effect) {
  std::vector<Problem> all = sheet.problems;
  for (const CohortRow& row : sheet.rows) {
    all.insert(all.end(), row.problems.begin(), row.problems.end());
  }
  std::vector<std::string> lines;
  for (const Problem& problem : all) {
    if (problem.effect == effect) {
      lines.push_back(describe(problem));
    }
  }
  return lines;
}

/// All that a study would keep of the sheet.
std::string kept(const CohortSheet& sheet) {
  std::string text;
  for (const CohortRow& row : sheet.rows) {
    text += fmt::format("{} {} {}\n", row.recording.infant, row.recording.age_days.value_or(-999),
                        fmt::join(row.recording.values, " "));
  }
  return text;
}

TEST(CohortSheet, IsTheSameHoweverItWasSaved) {
  const DataTable workbook = {.name = "cohort",
                              .header = {"file", "infant", "age", "fps"},
                              .rows = {{"a.csv", "007", "12+3", 29.97}, {"b.csv", "8", "9", 25.0}}};
  for (const std::string& content : std::vector<std::string>{
           "file,infant,age,fps\na.csv,007,12+3,29.97\nb.csv,8,9,25\n",
           "\uFEFFfile,infant,age,fps\r\na.csv,007,12+3,29.97\r\nb.csv,8,9,25",
           "file;infant;age;fps\na.csv;007;12+3;29,97\nb.csv;8;9;25\n",
           "file\tinfant\tage\tfps\t\na.csv\t007\t12+3\t29.97\t\nb.csv\t8\t9\t25\t\n",
           "Cohort,,,\nBy,us,,\n\nfile,infant,age,fps\n,,,\na.csv,007,12+3,29.97\n\nb.csv,8,9,25\n",
           " FILE , Infant ,Age,FPS\n a.csv , 007 ,12+3,29.97\nb.csv,8,9,25\n",
           to_xlsx({workbook})}) {
    const CohortSheet sheet = parse(content);

    EXPECT_EQ(kept(sheet), "007 87 a.csv 12+3 29.97\n8 63 b.csv 9 25\n") << content;
    EXPECT_EQ(sheet.rows.at(0).input, "data/a.csv");
    EXPECT_EQ(sheet.rows.at(0).options.at(0).value, "29.97");
  }
}

TEST(CohortSheet, MapsTheUsersOwnHeaders) {
  const std::string content = "Video,subject,start\nclips\\a.mp4,007,home\n";

  const CohortSheet sheet =
      parse(content, {.columns = parse_column_map({"file=video", "infant=Subject", "start="})});

  EXPECT_EQ(sheet.rows.at(0).recording.infant, "007");
  EXPECT_EQ(sheet.rows.at(0).input, "data/clips/a.mp4");
  EXPECT_THAT(sheet.rows.at(0).options, IsEmpty());
  EXPECT_THAT([&] { (void)parse(content); }, FailsWith("--column infant=HEADER"));
  EXPECT_THAT([] { (void)parse_column_map({"baby=id"}); }, FailsWith("Kinfant's names are: file"));
  EXPECT_THAT([] { (void)parse("file,infant,Infant\na,b,c\n"); }, FailsWith("columns 2 and 3"));
}

TEST(CohortSheet, NamesUnnamedAndRepeatedColumns) {
  EXPECT_THAT(parse("file,infant,Complete?,,complete?\na,b,1,2,3\n").columns,
              ElementsAre("file", "Complete?", "column_4", "complete?_2"));
}

TEST(CohortSheet, AnInfantIsOneInAnyLetterCase) {
  const CohortSheet sheet = parse("file,infant,age\na,A01,1\nb,a01,2\n");

  EXPECT_EQ(sheet.rows.at(1).recording.infant, "A01");
  EXPECT_THAT(problems(sheet, Effect::kWarning), ElementsAre(HasSubstr("'A01' of row 2")));
}

TEST(CohortSheet, AnIncompleteRowFailsAlone) {
  EXPECT_THAT(problems(parse("file,infant\n,a\nb,NA\nc,d,e\nf,g\n"), Effect::kFailsRow),
              ElementsAre(HasSubstr("Row 2, column file"), HasSubstr("Row 3, column infant"),
                          HasSubstr("Row 4: has more cells")));
}

TEST(Ages, ComeFromTheDatesAndTheGestation) {
  // 164 days since birth and 199 of gestation are 83 after term. The second is not yet due.
  const CohortSheet sheet =
      parse_dates("a,1,2026-01-01,28+3,2026-06-14\nb,2,2024-02-28,30,2024-03-01\n");

  EXPECT_EQ(sheet.rows.at(0).recording.age_days, 83);
  EXPECT_EQ(sheet.rows.at(1).recording.age_days, -68);
}

TEST(Ages, SixDigitDatesWithoutTheirFirstZeroAreNotTakenForSerialNumbers) {
  // From 3 January to 3 May 2026 are 120 days, not 400. The second row's can only be serial
  // numbers.
  const CohortSheet sheet = parse_dates("a,1,30126,40,30526\nb,2,46023,40,46107\n");

  EXPECT_THAT(problems(sheet, Effect::kFailsRow), ElementsAre(HasSubstr("lost their first zero")));
  EXPECT_EQ(sheet.rows.at(0).recording.age_days, std::nullopt);
  EXPECT_EQ(sheet.rows.at(1).recording.age_days, 84);
}

TEST(Ages, GestationIsWeeksAndDays) {
  for (const char* text : {"28+3", "28 + 3", "28w3d", "28 weeks 3 days", "28+3/7", "28 3/7"}) {
    EXPECT_EQ(parse_gestation_days(text), 199) << text;
  }
  EXPECT_EQ(parse_gestation_days("40.0"), 280);
  EXPECT_THAT([] { (void)parse_gestation_days("28.3"); }, FailsWith("ambiguous"));
  EXPECT_THAT([] { (void)parse_gestation_days("28,3"); }, FailsWith("ambiguous"));
  EXPECT_THAT([] { (void)parse_gestation_days("28+7"); }, FailsWith("impossible"));
  EXPECT_THAT([] { (void)parse_gestation_days("199"); }, FailsWith("cannot be read"));
}

TEST(Ages, DatesThatFitBothOrdersStopTheRunUntilOneIsChosen) {
  const std::string row = "a,1,01/02/2026,40,05/06/2026\n";

  EXPECT_THAT(problems(parse_dates(row), Effect::kStopsRun),
              ElementsAre(AllOf(HasSubstr("birth_date"), HasSubstr("--date-order day-first")),
                          HasSubstr("recording_date")));
  EXPECT_EQ(parse_dates(row, DateOrder::kDayFirst).rows.at(0).recording.age_days, 124);
  EXPECT_EQ(parse_dates("a,1,01/03/2026,40,02/06/2026\n", DateOrder::kMonthFirst)
                .rows.at(0)
                .recording.age_days,
            34);
}

TEST(Ages, OneDateThatFitsOneOrderSettlesTheRest) {
  EXPECT_EQ(parse_dates("a,1,01/02/2026,40,14/05/2026\n").rows.at(0).recording.age_days, 102);
  EXPECT_EQ(parse_dates("a,1,1/2/26,40,5/14/26\n").rows.at(0).recording.age_days, 132);
  EXPECT_THAT(problems(parse_dates("a,1,13/01/2026,40,\nb,2,01/13/2026,40,\n"), Effect::kStopsRun),
              ElementsAre(HasSubstr("some dates fit only day-first")));
  EXPECT_THAT(problems(parse_dates("a,1,26-01-01,40,26-04-01\n"), Effect::kStopsRun),
              testing::Contains(HasSubstr("day-first and year-first")));
}

TEST(Ages, ImpossibleOnesFailTheirRowWithoutRepeatingADate) {
  const CohortSheet sheet = parse_dates(
      "a,1,2025-02-30,28.3,2025-06-14\nb,2,2025-03-01,40,2025-02-01\nc,3,2015-01-01,40,2025-04-01\n"
      "d,4,2025-01-01,40,2025-07-01\ne,5,,40,2025-07-01\n");

  const std::vector<std::string> failures = problems(sheet, Effect::kFailsRow);
  EXPECT_THAT(failures, ElementsAre(HasSubstr("Row 2, column birth_date"),
                                    HasSubstr("Row 2, column gestation"),
                                    HasSubstr("before the birth"), HasSubstr("two years")));
  EXPECT_THAT(failures, testing::Each(testing::Not(HasSubstr("2025"))));
  EXPECT_THAT(problems(sheet, Effect::kWarning),
              ElementsAre(HasSubstr("25+6 after term is outside"), HasSubstr("age is unknown")));
}

TEST(Ages, AStatedAgeMustAgreeWithTheDates) {
  const CohortSheet sheet = parse(
      "file,infant,age,birth_date,gestation,recording_date\na,1,11,2026-01-01,28+3,2026-06-14\n"
      "b,2,23+3,2026-01-01,28+3,2026-06-14\n");

  EXPECT_EQ(sheet.rows.at(0).recording.age_days, 83);
  EXPECT_THAT(problems(sheet, Effect::kFailsRow), ElementsAre(HasSubstr("give 11+6")));
}

TEST(Privacy, EveryColumnOfDatesIsLeftOutWhateverItIsCalled) {
  const CohortSheet sheet = parse(
      "file,infant,age,a,b,c,d,e,DOB,birth_month,birth_weight,date_known,born_preterm,apgar\n"
      "a,1,1,2026-01-01,1/2/26 10:30,46023,20260101,1767225600,010126,1,3500,1,yes,9\n"
      "b,2,1,2026-13-45,unknown,46024.5,20260102,1767312000,020126,2,2026,0,no,10\n"
      "c,3,1,3 Jan 2026,?,x,,1767398400,,3,980,1,no,7\n");

  EXPECT_THAT(sheet.date_columns, ElementsAre("a", "b", "c", "d", "e", "DOB", "birth_month"));
  EXPECT_THAT(sheet.columns,
              ElementsAre("file", "age", "birth_weight", "date_known", "born_preterm", "apgar"));
}

TEST(Privacy, AnIdentityNumberThatHoldsTheBirthDateIsLeftOut) {
  EXPECT_THAT(parse("file,infant,birth_date,fnr\na,1,2026-01-31,31012651234\n").date_columns,
              ElementsAre("birth_date", "fnr"));
}

TEST(Privacy, ADateInOtherTextIsMasked) {
  EXPECT_EQ(kept(parse("file,infant,age,note\nVID_20260614.mp4,1,0,born 1 Jan 2026 at home\n"
                       "b,2,0,calm\nc,3,0,calm\nd,4,0,calm\n")),
            "1 0 VID_DATE.mp4 0 born DATE at home\n2 0 b 0 calm\n3 0 c 0 calm\n4 0 d 0 calm\n");
}

TEST(Privacy, AnInfantsIdThatHoldsADateStopsTheRun) {
  const auto stops = [](const std::string& id) {
    return problems(parse_dates("a," + id + ",2026-01-31,40,2026-04-01\n"), Effect::kStopsRun);
  };

  for (const char* id : {"AB310126", "20260131-1234", "emma_2026-02-03"}) {
    EXPECT_THAT(stops(id), ElementsAre(HasSubstr("Row 2, column infant"))) << id;
  }
  EXPECT_THAT(stops("20250101"), IsEmpty());
  EXPECT_THAT(stops("01-02-03"), IsEmpty());
}

TEST(Privacy, PartsOfADateAndSixDigitDatesAreLeftOut) {
  const CohortSheet sheet = parse(
      "file,infant,dob_d,dob_m,DobY,year_of_birth,a,b,birth_length_mm,ratio,serial\n"
      "a,1,14,6,26,26,140626,260914,480,0.140626,100101\n"
      "b,2,3,7,26,26,30726,261015,510,0.150726,100102\n");

  EXPECT_THAT(sheet.columns, ElementsAre("file", "birth_length_mm", "ratio", "serial"));
}

std::vector<std::string> stops_for_ids(const std::vector<std::string>& ids,
                                       const CohortSheetOptions& options = {}) {
  return problems(parse(fmt::format("file,infant\na,{}\n", fmt::join(ids, "\na,")), options),
                  Effect::kStopsRun);
}

TEST(Privacy, IdsOfSixDigitDatesStopTheRunAndSerialNumbersDoNot) {
  EXPECT_EQ(stops_for_ids({"AB140626", "CD150726", "EF030526"}).size(), 3);
  EXPECT_THAT(stops_for_ids({"AB140626", "CD150726"}, {.keep_columns = {"infant"}}), IsEmpty());
  for (const std::vector<std::string>& ids :
       std::vector<std::vector<std::string>>{{"100101", "100102", "100103"},
                                             {"100103", "100109", "100121"},
                                             {"100101", "100102", "100201", "200101", "200102"},
                                             {"000123", "000456", "001011"},
                                             {"10105", "20211", "30307"},
                                             {"140626", "583920", "771245"}}) {
    EXPECT_THAT(stops_for_ids(ids), IsEmpty()) << ids.at(1);
  }
}

TEST(Privacy, ABirthOnEveryDayIsNoSerialNumber) {
  std::vector<std::string> ids;
  for (int serial = 45'658; ids.size() < 365; ++serial) {
    ids.push_back(format_date(date_of_serial(serial)).substr(2));
    std::erase(ids.back(), '-');
  }

  EXPECT_EQ(stops_for_ids(ids).size(), 365);
}

TEST(Privacy, AColumnThatOnlyLooksLikeDatesCanBeKept) {
  const std::string content = "file,infant,cost,Parts,birth_date\na,1,41000,12-4-12,2026-01-31\n";

  EXPECT_EQ(kept(parse(content)), "1 -999 a\n");
  EXPECT_EQ(kept(parse(content, {.keep_columns = {"cost", "parts"}})), "1 -999 a 41000 12-4-12\n");
  for (const char* name : {"birth_date", "price"}) {
    EXPECT_THAT([&] { (void)parse(content, {.keep_columns = {name}}); },
                FailsWith("Give a header of the sheet"));
  }
}

TEST(Folder, StandsInForASheetWithItsVideos) {
  const TempFolder folder;
  for (const char* name : {"007/a.MOV", "008/a.mov", "008/._a.mov", "008/a.csv", "notes.txt",
                           "study/study.json", "study/b.mp4"}) {
    folder.write(name, "x");
  }

  const CohortSheet sheet = read_cohort_sheet(folder.path(), {});

  ASSERT_EQ(sheet.rows.size(), 2);
  EXPECT_EQ(sheet.rows[0].typed_id, "007-a");
  EXPECT_EQ(sheet.rows[1].input, folder / "008/a.mov");
}

TEST(Folder, FindsFramesAmongAnyNumberOfPictures) {
  const TempFolder folder;
  folder.write("a/clip_0_keypoints.json", "{}");
  folder.write("a/clip_1_keypoints.json", "{}");
  for (int i = 0; i < 200; ++i) {
    folder.write(fmt::format("a/clip_{}_rendered.png", i), "x");
  }

  const CohortSheet sheet = read_cohort_sheet(folder.path(), {});

  ASSERT_EQ(sheet.rows.size(), 1);
  EXPECT_EQ(sheet.rows[0].input, folder / "a");
}

TEST(Folder, KeepsVideosThatHaveTheirKeypointsBesideThem) {
  const TempFolder folder;
  for (const char* name :
       {"a.mp4", "ward/b.mp4", "ward/b_keypoints.json", "ward/c.mp4", "ward/c_keypoints.json"}) {
    folder.write(name, "x");
  }

  EXPECT_EQ(read_cohort_sheet(folder.path(), {}).rows.size(), 3);
}

TEST(Folder, TellsASheetFromPosesWhateverTheirProjectIsCalled) {
  const TempFolder folder;
  folder.write("cohort.csv", "file,infant\n");
  folder.write("a.csv", "scorer,DLC_resnet50_infant_profile,DLC_resnet50_infant_profile\n");

  const CohortSheet sheet = read_cohort_sheet(folder.path(), {});

  ASSERT_EQ(sheet.rows.size(), 1);
  EXPECT_EQ(sheet.rows[0].input, folder / "a.csv");
}

}  // namespace
}  // namespace kinfant
