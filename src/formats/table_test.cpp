#include "formats/table.h"

#include <algorithm>
#include <cmath>
#include <random>

#include "formats/csv_writer.h"
#include "support/errors.h"

namespace kinfant::formats {
namespace {

using Rows = std::vector<std::vector<std::string>>;

Rows read_all(std::string_view content, const TableReader::HeaderTest& is_header = {}) {
  TableReader table(content, "t.csv", is_header);
  Rows rows = {table.header()};
  while (table.next_row()) {
    rows.emplace_back();
    for (int column = 0; column < std::ssize(table.header()); ++column) {
      rows.back().push_back(table.text(column));
    }
  }
  return rows;
}

std::vector<double> second_column(std::string_view content) {
  TableReader table(content, "t.csv");
  std::vector<double> numbers;
  while (table.next_row()) {
    numbers.push_back(table.number(1));
  }
  return numbers;
}

TEST(Table, GivesTheSameCellsHoweverTheFileWasSaved) {
  const Rows expected = {{"id", "site", "note"}, {"007", "Bergen", "a b"}, {"8", "Zürich", ""}};
  for (const char* content : {
           "id,site,note\n007,Bergen,a b\n8,Zürich,\n",
           "id,site,note\n007,Bergen,a b\n8,Zürich",
           "\xEF\xBB\xBFid,site,note\r\n007,Bergen,a b\r\n8,Zürich,\r\n",
           "id,site,note\r007,Bergen,a b\r8,Zürich,\r",
           "id;site;note\n007;Bergen;a b\n8;Zürich;\n",
           "id\tsite\tnote\n007\tBergen\ta b\n8\tZürich\t\n",
           "sep=|\r\nid|site|note\r\n007|Bergen|a b\r\n8|Zürich|\r\n",
           "Our study, 2024\n\nid;site;note\n007;Bergen;a b\n8;Zürich;\n",
           "Our study,,\n,,\nid,site,note\n\n007,Bergen,a b\n,,\n8,Zürich,\n\n\n",
           " id , site , note \n 007 , Bergen\xC2\xA0, \"a b\" \n8,Zürich, \n",
           "\"id\",\"site\",\"note\"\n\"007\",\"Bergen\",\"a b\"\n\"8\",\"Zürich\",\"\"\n",
       }) {
    EXPECT_EQ(read_all(content), expected) << content;
  }
}

TEST(Table, FollowsTheQuotingOfRfc4180) {
  EXPECT_EQ(read_all("a,b\n\"1,2\",\"say \"\"hi\"\"\"\n\"two\r\nlines\",5\" tall\n"),
            (Rows{{"a", "b"}, {"1,2", "say \"hi\""}, {"two\r\nlines", "5\" tall"}}));
}

TEST(Table, TakesTheHeaderThatTheCallerKnows) {
  const auto has_file = [](const std::vector<std::string>& keys) {
    return std::ranges::count(keys, "file") > 0;
  };
  EXPECT_EQ(read_all("Exported,today\nFile,Infant\na,b\n", has_file),
            (Rows{{"File", "Infant"}, {"a", "b"}}));
}

TEST(Table, FindsColumnsInAnyCaseAndRefusesTwins) {
  const TableReader table("Birth Date,x,X\n", "t.csv");
  EXPECT_EQ(table.find_column("birth_date"), 0);
  EXPECT_EQ(table.find_column("y"), std::nullopt);
  EXPECT_THAT([&] { return table.find_column("x"); }, FailsWith("columns 2 and 3"));
}

TEST(Table, ReadsEitherDecimalMarkButNotBoth) {
  const std::vector<double> expected = {1.5, -2, 1250, 3};
  EXPECT_EQ(second_column("a,b\n0,1.5\n0,-2\n0,1.25E+03\n0,+3\n"), expected);
  EXPECT_EQ(second_column("a;b\n0;1,5\n0;-2\n0;1,25E+03\n0;3\n"), expected);
  EXPECT_EQ(second_column("a;b\n0;1,5\n0;-2\n0;1.25e3\n0;3,0\n"), expected);
  EXPECT_EQ(second_column("a,b\n0,\"1,5\"\n0,-2\n0,1250\n0,3\n"), expected);
  EXPECT_THAT([] { second_column("a;b\n0;1,5\n0;1.250\n"); }, FailsWith("t.csv:3: '1.250'"));
  EXPECT_THAT([] { second_column("a;b\n0;1.250,5\n"); }, FailsWith("is not a number"));
}

TEST(Table, ReadsTheUsualWordsForMissing) {
  EXPECT_THAT(second_column("a,b\n0,\n0,NaN\n0,NA\n0,#N/A\n0,#NUM!\n0,null\n0\n"),
              testing::AllOf(testing::SizeIs(7), testing::Each(testing::IsNan())));
}

TEST(Table, NamesTheLineOfWhatItCannotRead) {
  EXPECT_THAT([] { second_column("a,b\n\"x\ny\",1\n0,tall\n"); },
              FailsWith("t.csv:4: 'tall' in column 2 (b) is not a number"));
  EXPECT_THAT([] { second_column("a,b\n0,inf\n"); }, FailsWith("is not a number"));
  EXPECT_THAT([] { read_all("a,b\n1,2\n1,2,5\n"); }, FailsWith("t.csv:3: the row has 3 cells"));
  EXPECT_THAT([] { read_all("a,b\n1,\"2\n3,4\n"); }, FailsWith("t.csv:2: a quotation mark"));
  EXPECT_THAT([] { read_all("a,b\n1,Z\xFCrich\n"); }, FailsWith("t.csv:2: the text is not UTF-8"));
  EXPECT_THAT([] { read_all("\xFF\xFEx"); }, FailsWith("not UTF-8"));
  EXPECT_THAT([] { read_all("\n,,\n"); }, FailsWith("the table is empty"));
  EXPECT_THAT([] { read_all("a,b" + std::string(20'000, ',')); }, FailsWith("the limit"));
}

TEST(CsvWriter, KeepsFormulasAsTextAndNumbersAsNumbers) {
  CsvWriter csv;
  for (const char* text : {"=1+1", " @SUM(A1)", "-1+1", "-1.5", "<b>", "a;b", "007"}) {
    csv.add_text(text);
  }
  csv.add_number(-0.1);
  csv.add_number(std::nan(""));
  csv.end_row();
  EXPECT_EQ(std::move(csv).finish(), "'=1+1,'@SUM(A1),'-1+1,-1.5,<b>,\"a;b\",007,-0.1,\n");
}

TEST(CsvWriter, AnyTextComesBackUnchanged) {
  const std::vector<std::string> pieces = {"=", "'",    "\"", ",", ";",   "-",    "+",     "1",
                                           "é", "a\nb", "@",  ".", "a b", "a\tb", "a\r\nb"};
  std::mt19937 random(1);
  for (int trial = 0; trial < 300; ++trial) {
    Rows rows = {{"id", "a", "b"}};
    for (int row = 0; row < 3; ++row) {
      rows.push_back({"1", "", ""});
      for (unsigned piece = random() % 8; piece > 0; --piece) {
        rows.back()[1 + random() % 2] += pieces[random() % pieces.size()];
      }
    }
    CsvWriter csv;
    for (const std::vector<std::string>& row : rows) {
      std::ranges::for_each(row, [&](const std::string& text) { csv.add_text(text); });
      csv.end_row();
    }
    const std::string content = std::move(csv).finish();
    ASSERT_EQ(read_all(content), rows) << content;
  }
}

TEST(TableReader, IgnoresSeparatorsInsideAQuotedCellOfSeveralLines) {
  TableReader table("id,note\n7,\"a;b\nc;d\ne;f\ng;h\"\n", "sheet");
  ASSERT_TRUE(table.next_row());
  EXPECT_EQ(table.text(1), "a;b\nc;d\ne;f\ng;h");
}

TEST(TableReader, ReadsANumberHoweverItIsSpelled) {
  for (const auto& [cell, value] : {std::pair("１２．５", 12.5),
                                    {"\u22120.5", -0.5},
                                    {"(2.5)", -2.5},
                                    {"2,5-", -2.5},
                                    {"1e\u22123", 0.001},
                                    {"3.5 s", 3.5},
                                    {"40px", 40.0}}) {
    const std::string content = fmt::format("id;time_s\n1;{}\n", cell);
    TableReader table(content, "poses");
    ASSERT_TRUE(table.next_row());
    EXPECT_EQ(table.number(1), value) << cell;
  }
}

TEST(TableReader, RefusesANumberWithAnotherUnitOrTwoSigns) {
  for (const char* cell :
       {"35 ms", "2 min", "(-2)", "-2-", "2)", "10\u00b2", "1\u00bd", "\u2461"}) {
    const std::string content = fmt::format("id;time_s\n1;{}\n", cell);
    TableReader table(content, "poses");
    ASSERT_TRUE(table.next_row());
    EXPECT_THAT([&] { return table.number(1); }, FailsWith("is not a number")) << cell;
  }
}

TEST(TableReader, PassesOverACodeFenceAndARowOfTheUsualUnits) {
  const Rows rows = {{"frame", "time_s", "x"}, {"0", "0.5", "7"}};
  EXPECT_EQ(read_all("```csv\nframe,time_s,x\n0,0.5,7\n```\n"), rows);
  EXPECT_EQ(read_all("frame,time_s,x\n-,[s],px\n0,0.5,7\n"), rows);
  EXPECT_EQ(read_all("frame,time_s,x\n-,ms,px\n0,0.5,7\n").size(), 3);

  TableReader table("frame,time_s\n-,s\n0,0.5\n", "poses");
  ASSERT_TRUE(table.next_row());
  EXPECT_EQ(table.line(), 3);
}

TEST(TableReader, DropsPaddingThatAGuardHid) {
  TableReader table("id,note\n7,' =x\n", "sheet");
  ASSERT_TRUE(table.next_row());
  EXPECT_EQ(table.text(1), "=x");
}

}  // namespace
}  // namespace kinfant::formats
