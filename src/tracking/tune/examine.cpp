#include "tracking/tune/examine.h"

#include <algorithm>

#include "core/tracker_accuracy.h"
#include "numeric/classifiers/linear.h"
#include "numeric/statistics.h"
#include "tracking/adapt/augment.h"

namespace kinfant::tracking {
namespace {

constexpr int kViewsOfALook = 4;
constexpr int kMostExamined = 150;
constexpr int kLeastExamined = 40;  // Fewer looks are shown several times, each time otherwise.
constexpr int kEnoughJoints = 100;  // To judge by.

bool is_right(const Answer& answer) { return !answer.hidden && answer.off <= kPckThreshold; }

template <typename Chosen, typename Counted>
double share_among(std::span<const Answer> answers, Chosen chosen, Counted counted) {
  return 1.0 *
         std::ranges::count_if(answers, [&](const Answer& a) { return chosen(a) && counted(a); }) /
         std::ranges::count_if(answers, chosen);
}

template <typename Ask>
std::vector<Answer> all_answers(int count, int threads, Ask ask) {
  std::vector<Answer> all;
  for (const std::vector<Answer>& answers : system::WorkerPool(threads).map(count, ask)) {
    all.insert(all.end(), answers.begin(), answers.end());
  }
  return all;
}

}  // namespace

std::vector<Answer> examine_held_out(const PoseNetwork& network,
                                     std::span<const LabelledLook> looks, int threads) {
  enum View { kAsItIs, kVaried, kBlurred, kCovered };
  const int count = std::clamp<int>(looks.size(), kLeastExamined, kMostExamined);
  return all_answers(kViewsOfALook * count, threads, [&](int index) {
    deep_learning::RandomDraws random(0, index);
    const int view = index % kViewsOfALook;
    LabelledLook look = looks[index / kViewsOfALook * looks.size() / count];
    look = view == kAsItIs ? look : varied(look, 0.7, random);
    look = view == kBlurred ? face_blurred(look, random) : look;
    look = view == kCovered ? partly_hidden(look, random) : look;
    return answers_to(network, look, view != kCovered);
  });
}

std::vector<HeldOutScore> held_out_scores(std::span<const Answer> before,
                                          std::span<const Answer> after) {
  const auto is_close = [](const Answer& answer) { return answer.off <= kPckThreshold / 2; };
  std::vector<HeldOutScore> scores;
  for (const bool by_person : {true, false}) {
    const auto own = [=](const Answer& a) {
      return a.plain && !a.hidden && a.by_person == by_person;
    };
    if (const auto joints = std::ranges::count_if(after, own); joints > 0) {
      scores.push_back({by_person, static_cast<int>(joints), share_among(before, own, is_right),
                        share_among(after, own, is_right), share_among(before, own, is_close),
                        share_among(after, own, is_close)});
    }
  }
  return scores;
}

ScoreCalibration strict_calibration_for(std::span<const Answer> answers) {
  constexpr double kCoveredBelow = 0.95;
  constexpr double kMostRaised = 0.3;  // Of the way to the score of a joint in plain view.
  std::vector<double> covered;
  for (const Answer& answer : answers) {
    covered.push_back(answer.hidden ? answer.score : kMissing);
  }
  ScoreCalibration calibration = calibration_for(answers);
  const double highest = std::lerp(calibration.doubtful, calibration.typical, kMostRaised);
  calibration.doubtful =
      std::max(calibration.doubtful, std::min(numeric::quantile(covered, kCoveredBelow), highest));
  return calibration;
}

double covered_share_reported(std::span<const Answer> answers) {
  return share_among(answers, std::mem_fn(&Answer::hidden),
                     [](const Answer& answer) { return answer.score >= kMinJointScore; });
}

Reliability reliability_of(std::span<const Answer> answers) {
  constexpr int kEnoughOfEach = 50;
  std::vector<Answer> known;
  std::ranges::copy_if(answers, std::back_inserter(known), &Answer::by_person);
  const auto right = std::ranges::count_if(known, is_right);
  const auto misplaced = std::ranges::count_if(
      known, [](const Answer& answer) { return !answer.hidden && !is_right(answer); });
  if (std::min(right, misplaced) < kEnoughOfEach) {
    return {};
  }
  numeric::TrainingRows training{.rows = {.columns = 1}};
  for (int row = 0; const Answer& answer : known) {
    training.rows.values.push_back(static_cast<float>(answer.score));
    training.labels.push_back(is_right(answer) ? 1 : 0);
    training.weights.push_back(1);
    training.sources.push_back(row++);
  }
  const NamedArrays coefficients = numeric::fit_logistic(training, 0.01);
  const auto fitted = numeric::load_linear(coefficients, {1, 2});
  const auto log_odds_at = [&](float score) {
    const std::vector<double> chances = fitted->scores(std::span(&score, 1));
    return std::log(chances[1] / chances[0]);
  };
  return {log_odds_at(0), log_odds_at(1) - log_odds_at(0)};
}

std::string why_refused(const TuningCard& card) {
  // The tracker's labels came from the network as it was, and so favour it.
  constexpr double kOwnLabelsEdge = 0.01;
  constexpr double kLeastRight = 0.6;
  constexpr double kMostCoveredReported = 0.3;
  const auto most = std::ranges::max_element(card.scores, {}, &HeldOutScore::joints);
  if (most == card.scores.end() || most->joints < kEnoughJoints) {
    return "too few joints were held out to judge it by";
  }
  for (const HeldOutScore& score : card.scores) {
    if (score.joints >= kEnoughJoints &&
        score.after < score.before - (score.by_person ? 0 : kOwnLabelsEdge)) {
      return "it got worse on the held-out pictures";
    }
  }
  if (most->after < kLeastRight) {
    return "it agrees too little with the held-out labels, which may be wrong or too few";
  }
  if (!(card.covered_reported <= kMostCoveredReported)) {
    return "it cannot tell covered joints from seen ones";
  }
  return {};
}

bool has_sides_exchanged(const PoseNetwork& network, std::span<const LabelledLook> looks,
                         int threads) {
  const int count = std::min<int>(looks.size(), kLeastExamined);
  const auto right = [&](bool exchange) {
    const auto ask = [&](int i) {
      const LabelledLook& given = looks[i * looks.size() / count];
      LabelledLook look = given;
      for (const Joint joint : kLimbJoints) {
        look.joints[joint] = given.joints[exchange ? opposite(joint) : joint];
      }
      return answers_to(network, look, true);
    };
    return std::ranges::count_if(all_answers(count, threads, ask), is_right);
  };
  return right(true) > 3 * right(false) / 2 + count;
}

}  // namespace kinfant::tracking
