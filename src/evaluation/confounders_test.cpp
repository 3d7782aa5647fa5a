#include <gmock/gmock.h>

#include <fmt/format.h>

#include "evaluation/evaluation.h"
#include "evaluation/set_up.h"
#include "evaluation/site_control.h"
#include "support/puppet.h"

namespace kinfant::evaluation {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

using Kind = EvaluationVerdict::Kind;
using OfInfant = std::function<double(int infant)>;

/// The odd infants are positive.
MethodPredictions scoring(std::string name, int count, const OfInfant& score,
                          const OfInfant& site = {}, const OfInfant& fold = {}) {
  MethodPredictions predictions{.name = std::move(name)};
  for (int i = 0; i < count; ++i) {
    predictions.recordings.push_back({.infant = fmt::format("{:03}", i),
                                      .fold = fold ? fmt::to_string(fold(i)) : "",
                                      .site = site ? fmt::to_string(site(i)) : "",
                                      .label = i % 2,
                                      .class_scores = {1 - score(i), score(i)}});
  }
  return predictions;
}

Results assessed(std::vector<MethodPredictions> predictors) {
  return assess_predictions({{"no", "yes"}, false, std::move(predictors)}, {});
}

TEST(FilmingSetUp, MeasuresASqueezeOfThePictureHoweverTheInfantLies) {
  const double shrink = std::cos(to_radians(35));
  for (const double turn_deg : {0, 30, 90, 135, 200}) {
    const auto filmed = [turn_deg](double y_scale) {
      return filming_set_up(warped(puppet(stillness(), 2, 25), kAlways, [=](Point p, double) {
        const Point turned = rotate(p, to_radians(turn_deg));
        return Point{turned.x, y_scale * turned.y};
      }));
    };
    const FilmingSetUp straight = filmed(1);
    EXPECT_NEAR(straight.frame_rate_hz, 25, 1e-9);
    EXPECT_NEAR(straight.trunk_px, kPuppetTrunkPx, 1e-6);
    // Exact along the axes, and to the first order between them.
    const Point change = filmed(shrink).squeeze - straight.squeeze;
    EXPECT_NEAR(change.x, -std::log(shrink), 0.03) << turn_deg;
    EXPECT_NEAR(change.y, 0, 0.03) << turn_deg;
  }
}

TEST(SiteControl, ScoresByTheClassesSharesAtTheSite) {
  methods::ExampleSet set{.classes = {"no", "yes"}};
  // Two negatives at a, and one with three positives at b. The infant at c is not learned from.
  for (int i = 0; const char* site : {"a", "a", "b", "b", "b", "b", "c"}) {
    set.recordings.push_back({.site = site, .label = i < 3 ? 0 : 1, .infant_index = i, .group = i});
    ++i;
  }
  set = with_site_control(std::move(set));
  std::vector<methods::Example> training;
  for (const methods::LabelledRecording& recording : std::span(set.recordings).first(6)) {
    training.push_back(methods::example_of(recording, 0));
  }
  const methods::Learner& method = *set.methods.at(0).method;
  const NamedArrays arrays = method.fit(training, {});
  const auto score = [&](int i) {
    return method.load(arrays, 2)->predict(set.recordings[i].features[0], {}).class_scores[1];
  };
  EXPECT_NEAR(score(0), 0.5 / 3, 1e-8);
  EXPECT_NEAR(score(2), 3.5 / 5, 1e-8);
  EXPECT_EQ(score(6), 0.5);

  EXPECT_THAT(with_site_control({.recordings = {{}, {}}}).methods, testing::IsEmpty());
}

TEST(Verdict, DoesNotCallAMethodBetterThatOnlyTellsSitesApart) {
  // The site 1 has 18 of the 20 positives and 2 of the negatives. Within it, scores are arbitrary.
  const OfInfant site = [](int i) { return (i % 2 == 1) == (i >= 4); };
  const OfInfant by_site = [&](int i) { return 0.1 + 0.6 * site(i) + 0.001 * (i * 17 % 40); };
  const MethodPredictions control = scoring("control:age", 40, [](int) { return 0.5; }, site);

  const Results confounded = assessed({scoring("m", 40, by_site, site), control});
  EXPECT_GT(confounded.predictors[0].metrics.auc.low, 0.7);
  EXPECT_EQ(confounded.verdict.kind, Kind::kNotAboveControl);
  EXPECT_THAT(confounded.verdict.statements,
              ElementsAre(HasSubstr("where the infants were filmed")));

  const OfInfant by_class = [](int i) { return i % 2; };
  EXPECT_EQ(assessed({scoring("m", 40, by_class, site), control}).verdict.kind,
            Kind::kAboveControls);
  EXPECT_THAT(assessed({scoring("m", 40, by_class, by_class), control}).verdict.statements,
              ElementsAre(HasSubstr("no site has infants of two classes")));
  const OfInfant at_home = [](int i) { return i; };
  EXPECT_EQ(assessed({scoring("m", 40, by_class, at_home), control}).verdict.kind,
            Kind::kAboveControls);
}

TEST(Verdict, CountsOnlyPairsOfOneSiteInTheAucWithinSites) {
  // The site 0 ranks 3 of its 4 pairs rightly, and the site 1 none of its 1.
  const std::array scores = {0.1, 0.2, 0.3, 0.4, 0.9, 0.8};
  const Results evaluation =
      assessed({scoring("m", 6, [&](int i) { return scores[i]; }, [](int i) { return i / 4; })});
  EXPECT_DOUBLE_EQ(evaluation.predictors[0].auc_within_sites.value().value, 3.0 / 5);
}

TEST(Verdict, RulesOutAControlThatCannotVary) {
  // Two of the 36 pairs are ranked wrongly: above chance, though not by two wide intervals.
  const OfInfant score = [](int i) { return i == 0 ? 0.74 : 0.1 + 0.6 * (i % 2) + 0.01 * i; };
  const Results evaluation = assessed(
      {scoring("m", 12, score), scoring("control:usable-time", 12, [](int) { return 0.5; })});
  ASSERT_LE(evaluation.comparisons.at(0).auc.difference.value, 34.0 / 36 - 0.5 + 1e-9);
  EXPECT_EQ(evaluation.verdict.kind, Kind::kAboveControls);
  EXPECT_THAT(evaluation.verdict.statements, ElementsAre(Not(HasSubstr("how long"))));
}

TEST(Cautions, NameMethodsWhoseFoldsDifferInMoreThanTheirNames) {
  const OfInfant score = [](int i) { return i % 2; };
  const auto cautions = [&](const OfInfant& fold) {
    return assessed({scoring("a", 20, score, {}, [](int i) { return i % 5; }),
                     scoring("b", 20, score, {}, fold)})
        .cautions;
  };
  const auto cautioned = Contains(AllOf(HasSubstr("different folds"), HasSubstr("a and b")));
  EXPECT_THAT(cautions([](int i) { return i / 4; }), cautioned);
  EXPECT_THAT(cautions([](int i) { return i % 10; }), cautioned);
  EXPECT_THAT(cautions([](int) { return 1; }), cautioned);
  EXPECT_THAT(cautions([](int i) { return i % 5 + 1; }), Not(cautioned));
  EXPECT_THAT(cautions({}), Not(cautioned));
}

}  // namespace
}  // namespace kinfant::evaluation
