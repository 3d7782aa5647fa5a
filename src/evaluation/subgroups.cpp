#include "evaluation/subgroups.h"

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <set>

#include "evaluation/auc.h"
#include "numeric/statistics.h"

namespace kinfant::evaluation {
namespace {

struct AgeBand {
  int below_days;
  std::string_view name;
};

// Writhing movements fade at 6 to 9 weeks, and fidgety ones last from 9 to 20.
constexpr std::array<AgeBand, 7> kAgeBands = {
    {{0, "Before term"},
     {6 * 7, "0 to 5 weeks"},
     {9 * 7, "6 to 8 weeks"},
     {12 * 7, "9 to 11 weeks"},
     {15 * 7, "12 to 14 weeks"},
     {21 * 7, "15 to 20 weeks"},
     {std::numeric_limits<int>::max(), "21 weeks or more"}}};

constexpr std::string_view kNotGiven = "Not given";

Subgroup subgroup_of(std::string_view name, std::span<const ScoredRecording> recordings,
                     int class_count) {
  const std::vector<ScoredInfant> infants = join_by_infant(recordings);
  Subgroup subgroup{std::string(name), std::vector<int>(class_count),
                    count_metrics(confusion_of(infants, class_count))};
  subgroup.metrics.auc = auc_estimate(fit_auc(infants, class_count));
  for (const ScoredInfant& infant : infants) {
    ++subgroup.class_sizes[infant.label];
  }
  return subgroup;
}

/// In the order of the keys, and then the recordings that have none.
template <typename Key, typename KeyOf, typename NameOf>
std::vector<Subgroup> subgroups_by(std::span<const ScoredRecording> recordings, int class_count,
                                   const KeyOf& key_of, const NameOf& name_of) {
  std::map<Key, std::vector<ScoredRecording>> parts;
  std::vector<ScoredRecording> unknown;
  for (const ScoredRecording& recording : recordings) {
    const std::optional<Key> key = key_of(recording);
    (key ? parts[*key] : unknown).push_back(recording);
  }
  std::vector<Subgroup> subgroups;
  subgroups.reserve(parts.size() + 1);
  for (const auto& [key, part] : parts) {
    subgroups.push_back(subgroup_of(name_of(key), part, class_count));
  }
  if (!parts.empty() && !unknown.empty()) {
    subgroups.push_back(subgroup_of(kNotGiven, unknown, class_count));
  }
  return subgroups;
}

ScoresByColumn with_tests(ScoresByColumn result) {
  const int count = static_cast<int>(result.groups.size());
  if (count < 2) {
    return result;
  }
  std::vector<std::vector<double>> samples(count);
  std::ranges::transform(result.groups, samples.begin(), &ScoreGroup::scores);
  result.kruskal_wallis = numeric::kruskal_wallis(samples);
  for (int a = 0; a < count; ++a) {
    for (int b = a + 1; b < count; ++b) {
      const double p = numeric::rank_sum_p(samples[a], samples[b]);
      result.pairs.push_back({a, b, p, std::min(1.0, p * count * (count - 1) / 2)});
    }
  }
  return result;
}

std::size_t infants_in(const ScoresByColumn& result) {
  std::size_t count = 0;
  for (const ScoreGroup& group : result.groups) {
    count += group.scores.size();
  }
  return count;
}

using ValuesOfInfants = std::map<std::string, std::set<int>>;

ScoresByColumn compare_groups(std::span<const ScoredInfant> infants, const ValuesOfInfants& values,
                              const Target& column, int score_class, std::optional<int> within) {
  ScoresByColumn result{.column = column.name, .score_class = score_class, .within = within};
  std::map<int, std::vector<double>> scores;
  for (const ScoredInfant& infant : infants) {
    if (within.value_or(infant.label) != infant.label) {
      continue;
    }
    if (const std::set<int>& own = values.at(infant.infant); own.size() == 1) {
      scores[*own.begin()].push_back(infant.class_scores[score_class]);
    } else {
      ++result.left_out;
    }
  }
  for (const auto& [value, own] : scores) {
    result.groups.push_back({column.classes[value], own, numeric::median(own),
                             numeric::quantile(own, 0.25), numeric::quantile(own, 0.75)});
  }
  return with_tests(std::move(result));
}

}  // namespace

std::vector<Subgroup> by_age_band(std::span<const ScoredRecording> recordings, int class_count) {
  const auto band_of = [](const ScoredRecording& recording) -> std::optional<std::ptrdiff_t> {
    if (!recording.age_days) {
      return std::nullopt;
    }
    return std::ranges::upper_bound(kAgeBands, *recording.age_days, {}, &AgeBand::below_days) -
           kAgeBands.begin();
  };
  return subgroups_by<std::ptrdiff_t>(recordings, class_count, band_of,
                                      [](std::ptrdiff_t band) { return kAgeBands.at(band).name; });
}

std::vector<Subgroup> by_site(std::span<const ScoredRecording> recordings, int class_count) {
  const auto site_of = [](const ScoredRecording& recording) {
    return recording.site.empty() ? std::nullopt : std::optional(recording.site);
  };
  return subgroups_by<std::string>(recordings, class_count, site_of, std::identity());
}

std::vector<ScoresByColumn> scores_by_column(std::span<const ScoredRecording> recordings,
                                             int class_count, const Target& column) {
  ValuesOfInfants values;
  for (const ScoredRecording& recording : recordings) {
    std::set<int>& own = values[recording.infant];
    if (const std::optional<int> value = column.labels[recording.row]) {
      own.insert(*value);
    }
  }
  const std::vector<ScoredInfant> infants = join_by_infant(recordings);
  std::vector<ScoresByColumn> results;
  for (int score = class_count == 2 ? 1 : 0; score < class_count; ++score) {
    results.push_back(compare_groups(infants, values, column, score, std::nullopt));
    for (const int within : class_count == 2 ? std::vector{1, 0} : std::vector{score}) {
      ScoresByColumn result = compare_groups(infants, values, column, score, within);
      if (result.groups.size() > 1) {
        if (infants_in(result) == infants_in(results.back()) && !results.back().within) {
          results.pop_back();
        }
        results.push_back(std::move(result));
      }
    }
  }
  return results;
}

}  // namespace kinfant::evaluation
