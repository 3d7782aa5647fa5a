#include "formats/poses/pickle.h"

#include "support/errors.h"

namespace kinfant::formats {
namespace {

using Tuples = std::vector<std::vector<std::string>>;

TEST(Pickle, ReadsWhatPythonWrites) {
  // pickle.dumps(..., 0) in Python 3, of a list that repeats a string and a tuple.
  EXPECT_EQ(unpickle_string_tuples("(lp0\n(VS\np1\nV\xe9paule \\u5de6\\u005c\\U0001f600\np2\ntp3\na"
                                   "(g1\nVx\np4\ntp5\nag3\na.",
                                   "p"),
            (Tuples{{"S", "épaule 左\\😀"}, {"S", "x"}, {"S", "épaule 左\\😀"}}));
  EXPECT_EQ(unpickle_string_tuples("(lp0\n(S'\\xc3\\xa9'\np1\nS'a\\'b'\np2\ntp3\na.", "p"),
            (Tuples{{"é", "a'b"}}));
}

TEST(Pickle, RefusesAnythingButAListOfTuplesOfText) {
  for (const char* pickle :
       {"", "(lp0\n", "(lp0\ncdatetime\ndate\n(tRa.", "(lp0\ng0\na.", "(lp0\n(g7\nta.",
        "(lp0\n((Va\ntta.", "(lp0\nta.", "(lp0\n(V\\u12\nta."}) {
    EXPECT_THAT([&] { return unpickle_string_tuples(pickle, "p"); }, FailsWith("p: the column"))
        << pickle;
  }
}

}  // namespace
}  // namespace kinfant::formats
