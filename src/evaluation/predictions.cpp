#include "evaluation/predictions.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/decision.h"

namespace kinfant::evaluation {
namespace {

using Recordings = std::vector<const ScoredRecording*>;

/// The same in any order of the recordings, and exact if they agree, so that rounding neither
/// breaks a tie nor crosses a threshold.
template <typename Value>
double mean_of(const Recordings& recordings, const Value& value) {
  std::vector<double> values(recordings.size());
  std::ranges::transform(recordings, values.begin(), value);
  std::ranges::sort(values);
  double sum = 0;
  for (const double each : values) {
    sum += each;
  }
  return values.front() == values.back() ? values.front() : sum / values.size();
}

ScoredInfant join(const Recordings& own) {
  const ScoredRecording& first = *own.front();
  ScoredInfant infant{.infant = first.infant,
                      .label = first.label,
                      .threshold = mean_of(own, &ScoredRecording::threshold)};
  for (std::size_t c = 0; c < first.class_scores.size(); ++c) {
    infant.class_scores.push_back(mean_of(own, [c](auto* r) { return r->class_scores[c]; }));
  }
  if (std::ranges::none_of(own, [](auto* r) { return std::isnan(r->probability); })) {
    infant.probability = mean_of(own, &ScoredRecording::probability);
  }
  infant.predicted = decide({.threshold = infant.threshold}, infant.class_scores);

  std::vector<int> votes(first.class_scores.size());
  for (const ScoredRecording* recording : own) {
    if (recording->stated) {
      ++votes[*recording->stated];
    }
  }
  const auto most = std::ranges::max_element(votes);
  if (*most > votes[infant.predicted]) {
    infant.predicted = static_cast<int>(most - votes.begin());
  }
  return infant;
}

}  // namespace

bool MethodPredictions::is_calibrated() const {
  return !recordings.empty() && std::ranges::none_of(recordings, [](const ScoredRecording& r) {
    return std::isnan(r.probability);
  });
}

int predicted_class(const ScoredRecording& recording) {
  return recording.stated.value_or(
      decide({.threshold = recording.threshold}, recording.class_scores));
}

std::vector<ScoredInfant> join_by_infant(std::span<const ScoredRecording> recordings) {
  std::map<std::string_view, Recordings> of_infant;
  for (const ScoredRecording& recording : recordings) {
    of_infant[recording.infant].push_back(&recording);
  }
  std::vector<ScoredInfant> infants;
  infants.reserve(of_infant.size());
  for (const auto& [name, own] : of_infant) {
    infants.push_back(join(own));
  }
  return infants;
}

std::vector<int> labels_of(std::span<const ScoredInfant> infants) {
  std::vector<int> labels(infants.size());
  std::ranges::transform(infants, labels.begin(), &ScoredInfant::label);
  return labels;
}

std::vector<double> scores_of(std::span<const ScoredInfant> infants, int label) {
  std::vector<double> scores(infants.size());
  std::ranges::transform(infants, scores.begin(),
                         [label](const ScoredInfant& i) { return i.class_scores[label]; });
  return scores;
}

std::vector<int> membership(std::span<const int> labels, int label) {
  std::vector<int> members(labels.size());
  std::ranges::transform(labels, members.begin(), [label](int own) { return own == label; });
  return members;
}

}  // namespace kinfant::evaluation
