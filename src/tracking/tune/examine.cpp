#include "tracking/tune/examine.h"

#include <algorithm>

#include "core/tracker_accuracy.h"
#include "numeric/classifiers/linear.h"
#include "numeric/statistics.h"
#include "tracking/adapt/augment.h"
#include "tracking/tune/label_pictures.h"

namespace kinfant::tracking {
namespace {

constexpr int kViewsOfALook = 4;
constexpr int kEnoughJoints = 36;  // To judge by.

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
                                     std::span<const LabelledLook> looks, int least, int threads) {
  enum View { kAsItIs, kVaried, kBlurred, kCovered };
  const int count = std::clamp<int>(looks.size(), least, kMostExamined);
  // Corrected frames are few, and would be passed over.
  std::array<std::vector<const LabelledLook*>, 2> kinds;
  for (const LabelledLook& look : looks) {
    kinds[look.by_person ? 1 : 0].push_back(&look);
  }
  const std::size_t others = std::min<std::size_t>(kinds[0].size(), count / 2);
  std::vector<const LabelledLook*> chosen = evenly_thinned(kinds[1], count - others);
  std::ranges::copy(evenly_thinned(kinds[0], count - chosen.size()), std::back_inserter(chosen));
  return all_answers(kViewsOfALook * count, threads, [&](int index) {
    deep_learning::RandomDraws random(0, index);
    const int view = index % kViewsOfALook;
    const std::size_t turn = index / kViewsOfALook;
    LabelledLook look = *chosen[turn % chosen.size()];
    look = view == kAsItIs ? look : varied(look, 0.7, random);
    look = view == kBlurred ? face_blurred(look, random) : look;
    look = view == kCovered ? partly_hidden(look, random) : look;
    std::vector<Answer> answers = answers_to(network, look, view != kCovered);
    for (Answer& answer : answers) {
      answer.repeat = view != kAsItIs || turn >= chosen.size();
    }
    return answers;
  });
}

std::vector<BeforeAndAfter> held_out_scores(std::span<const Answer> before,
                                            std::span<const Answer> after) {
  const auto is_close = [](const Answer& answer) { return answer.off <= kPckThreshold / 2; };
  const auto is_reported = [](const Answer& a) { return is_right(a) && a.score >= kMinJointScore; };
  std::vector<BeforeAndAfter> scores;
  using enum LabelOrigin;
  for (const LabelOrigin origin : {kAnnotation, kCorrection, kModel}) {
    const auto own = [=](const Answer& a) { return a.plain && !a.hidden && a.origin == origin; };
    const auto shares = [&](const auto& counted) {
      return std::array{share_among(before, own, counted), share_among(after, own, counted)};
    };
    if (const auto joints =
            std::ranges::count_if(after, [&](const Answer& a) { return own(a) && !a.repeat; });
        joints > 0) {
      scores.push_back({origin, static_cast<int>(joints), shares(is_right), shares(is_close),
                        shares(is_reported)});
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
  std::array<int, 2> counts{};
  for (const Answer& answer : answers) {
    if (answer.origin == LabelOrigin::kAnnotation) {
      known.push_back(answer);
      counts[is_right(answer) ? 1 : 0] += answer.hidden || answer.repeat ? 0 : 1;
    }
  }
  if (std::ranges::min(counts) < kEnoughOfEach) {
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
  constexpr double kClearGain = 0.02;
  constexpr double kLeastRight = 0.6;
  constexpr double kMostReportedLoss = 0.05;
  constexpr double kMostCoveredReported = 0.3;
  std::vector<BeforeAndAfter> scores = card.scores;
  std::erase_if(scores, [](const BeforeAndAfter& score) { return score.joints < kEnoughJoints; });
  if (scores.empty()) {
    return "too few joints were held out to judge it by";
  }
  // The tracker's labels came from the network as it was, and so favour it. They also hold the
  // very mistakes that a person's labels teach it to avoid.
  const bool taught = std::ranges::any_of(scores, [](const BeforeAndAfter& score) {
    return score.origin != LabelOrigin::kModel && score.right[1] >= score.right[0] + kClearGain;
  });
  const double own_labels_edge = taught ? 0.05 : 0.01;
  for (const BeforeAndAfter& score : scores) {
    const double edge = score.origin == LabelOrigin::kModel ? own_labels_edge : 0;
    if (score.right[1] < score.right[0] - edge ||
        score.reported[1] < score.reported[0] - kMostReportedLoss) {
      return "it got worse on the held-out pictures";
    }
    // Corrections are of the hardest joints.
    if (score.origin != LabelOrigin::kCorrection && score.right[1] < kLeastRight) {
      return "it agrees too little with the held-out labels, which may be wrong or too few";
    }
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
