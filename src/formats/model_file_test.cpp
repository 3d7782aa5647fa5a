#include "formats/model_file.h"

#include "support/errors.h"

namespace kinfant::formats {
namespace {

ModelFile sample_model() {
  ModelFile model{
      .card = {
          .version = "1.2.3",
          .method = "some-method",
          .revision = 2,
          .settings = {{"bins", "8"}},
          .seed = ~0ULL,
          .joints = {Joint::kNose, Joint::kLeftKnee},
          .motion_signal = true,
          .tracker = {"openpose", "abc"},
          .simulated = true,
          .ages = AgeRange{-3, 90},
          .recordings_without_age = 4,
          .target = "two\nlines",
          .classes = {{"nein", 5, 6}, {"auffällig", 7, 8}},
          .recordings_left_out = 9,
          .decision = {0.1 + 0.2, Calibration{1.0 / 3, -2}},
          .validation = CardValidation{5, {{"auc", {0.8, 0.6, 0.9}}}, {{"age", {0.5, 0.25, 0.75}}}},
          .holds_patient_data = true}};
  model.arrays.add("a", Array{{2, 2}, std::vector<float>{1, 2, 3, 0.1F}});
  model.arrays.add("b", std::vector<double>{0.1, -1e300});
  model.arrays.add("c", std::vector<std::int32_t>{10, -7});
  model.arrays.add("none", std::vector<float>{});
  return model;
}

/// With a right checksum, as a faulty program or a careful editor would leave it.
auto parse_edited(const std::string& from, const std::string& to) {
  std::string body = to_model_bytes(sample_model());
  body.erase(0, body.find('{'));
  body.replace(body.find(from), from.size(), to);
  return [body] { return parse_model(sealed_model(body), "m"); };
}

TEST(ModelFile, GivesBackEveryBit) {
  const ModelFile written = sample_model();
  const std::string bytes = to_model_bytes(written);

  const ModelFile read = parse_model(bytes, "m");

  EXPECT_EQ(to_model_bytes(read), bytes);
  EXPECT_EQ(read.arrays, written.arrays);
  EXPECT_EQ(read.card.decision, written.card.decision);
  EXPECT_EQ(read.card.seed, ~0ULL);
  EXPECT_EQ(read.card.ages->youngest_days, -3);
  EXPECT_EQ(read.card.classes[1].name, "auffällig");
}

TEST(ModelFile, RefusesEveryChangedByteAndEveryCut) {
  const std::string bytes = to_model_bytes(sample_model());
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    std::string changed = bytes;
    changed[i] ^= 1;
    ASSERT_THROW(static_cast<void>(parse_model(changed, "m")), InputError) << i;
    ASSERT_THROW(static_cast<void>(parse_model(bytes.substr(0, i), "m")), InputError) << i;
  }
  EXPECT_THAT([&] { return parse_model(bytes + "\n", "m"); }, FailsWith("m: the model is damaged"));
}

TEST(ModelFile, NamesTheCause) {
  const auto parse = [](const char* bytes) { return [bytes] { return parse_model(bytes, "m"); }; };
  EXPECT_THAT(parse("frame,time_s\n"), FailsWith("not a Kinfant model"));
  EXPECT_THAT(parse("kinfant model 2\nwho knows"), FailsWith("newer than this Kinfant"));
  EXPECT_THAT(parse("kinfant model 1\r\n"), FailsWith("line endings"));
  EXPECT_THAT(parse("kinfant model 1\nabc\n{}\n"), FailsWith("checksum"));
}

TEST(ModelFile, RefusesAHeaderThatMakesNoSense) {
  EXPECT_THAT(parse_edited("[2,2]", "[2000000000,2000000000]"), FailsWith("longer than the file"));
  EXPECT_THAT(parse_edited("[2,2]", "[2,-2]"), FailsWith("not a whole number"));
  EXPECT_THAT(parse_edited(R"([2],"type":"int32")", R"([1],"type":"int32")"),
              FailsWith("after the last array"));
  EXPECT_THAT(parse_edited(R"("name":"b")", R"("name":"a")"), FailsWith("'a' is there twice"));
  EXPECT_THAT(parse_edited(R"("int32")", R"("float32")"), FailsWith("not all finite"));
  EXPECT_THAT(parse_edited(R"("int32")", R"("object")"), FailsWith("unknown type"));
  EXPECT_THAT(parse_edited("nein", "auffällig"), FailsWith("two or more different classes"));
  EXPECT_THAT(parse_edited("nose", "tail"), FailsWith("the joint 'tail'"));
  EXPECT_THAT(parse_edited(R"("oldest":90)", R"("oldest":-9)"), FailsWith("from -3"));
  EXPECT_THAT(parse_edited(R"("threshold":)", R"("threshold":7,"x":)"),
              FailsWith("threshold is 7"));
  EXPECT_THAT(parse_edited(R"("target")", R"("aim")"), FailsWith("incomplete"));
  const std::string nested = std::string(100'000, '[') + std::string(100'000, ']');
  EXPECT_THAT(parse_edited(R"("8")", nested), FailsWith("incomplete"));
}

}  // namespace
}  // namespace kinfant::formats
