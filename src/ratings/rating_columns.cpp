#include "ratings/rating_columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "formats/table.h"

namespace kinfant::ratings {
namespace {

constexpr std::string_view kClashPrefix = "review_";
constexpr std::string_view kNoClass = "not_assessable is no class.";

std::string score_text(std::optional<int> score) { return score ? std::to_string(*score) : ""; }

/// The cells of `consensus_columns`.
std::vector<std::string> consensus_cells(const RecordingRatings& ratings) {
  if (ratings.consensus && !ratings.consensus->rating.category.empty()) {
    const Rating& saved = ratings.consensus->rating;
    return {saved.category, "saved", score_text(saved.mos_r), score_text(saved.gmos_r)};
  }
  std::multiset<std::string> categories;
  bool blind = true;
  for (const auto& [latest, blind_category] : ratings.raters) {
    if (!latest.rating.category.empty()) {
      categories.insert(latest.rating.category);
      blind = blind && blind_category == latest.rating.category;
    }
  }
  if (categories.size() < 2 || *categories.begin() != *categories.rbegin()) {
    return {};
  }
  return {*categories.begin(), blind ? "unanimous_blind" : "unanimous"};
}

std::vector<cohort::RatingColumn> consensus_columns() {
  return {{"consensus_rating", false,
           fmt::format("The Prechtl category that the raters settled on. {}", kNoClass)},
          {"consensus_basis", false,
           "saved: entered as the consensus. unanimous_blind: two or more raters all gave it "
           "blind. unanimous: they all give it, but one had seen the evidence."},
          {"consensus_mos_r", true, "The MOS-R that was entered with the consensus."},
          {"consensus_gmos_r", true, "The GMOS-R that was entered with the consensus."}};
}

/// The cells of `rater_columns`.
std::vector<std::string> rater_cells(const RaterStanding& standing) {
  const Rating& latest = standing.latest.rating;
  return {latest.category, standing.blind_category, score_text(latest.mos_r),
          score_text(latest.gmos_r)};
}

std::vector<cohort::RatingColumn> rater_columns(const std::string& rater) {
  const std::string key = rater_key(rater);
  return {{"rating_" + key, false,
           fmt::format("The latest Prechtl category by {}. {}", rater, kNoClass)},
          {"blind_rating_" + key, false,
           fmt::format("The last category that {} gave before seeing any measure, score or other "
                       "rating. {}",
                       rater, kNoClass)},
          {"mos_r_" + key, true, fmt::format("The latest MOS-R by {}.", rater)},
          {"gmos_r_" + key, true, fmt::format("The latest GMOS-R by {}.", rater)}};
}

std::vector<cohort::RatingColumn> with_row(std::vector<cohort::RatingColumn> columns,
                                           std::size_t row, const std::vector<std::string>& cells) {
  for (std::size_t i = 0; i < cells.size(); ++i) {
    columns[i].values.resize(row + 1);
    columns[i].values[row] = cells[i];
  }
  return columns;
}

}  // namespace

std::string consensus_category(const RecordingRatings& ratings) {
  const std::vector<std::string> cells = consensus_cells(ratings);
  return cells.empty() ? "" : cells.front();
}

std::vector<cohort::RatingColumn> rating_columns(const StudyRatings& ratings,
                                                 const std::vector<std::string>& keys,
                                                 const std::vector<std::string>& taken) {
  std::vector<cohort::RatingColumn> columns;
  std::map<std::string, std::vector<cohort::RatingColumn>> of_rater;
  for (std::size_t row = 0; row < keys.size(); ++row) {
    const auto rated = ratings.find(keys[row]);
    if (rated == ratings.end()) {
      continue;
    }
    columns = with_row(columns.empty() ? consensus_columns() : std::move(columns), row,
                       consensus_cells(rated->second));
    for (const RaterStanding& standing : rated->second.raters) {
      std::vector<cohort::RatingColumn>& own = of_rater[standing.latest.rater];
      own = with_row(own.empty() ? rater_columns(standing.latest.rater) : std::move(own), row,
                     rater_cells(standing));
    }
  }
  for (auto& [rater, own] : of_rater) {
    std::ranges::move(own, std::back_inserter(columns));
  }
  for (cohort::RatingColumn& column : columns) {
    column.values.resize(keys.size());
    while (std::ranges::count(taken, column.name, formats::column_key) > 0) {
      column.name.insert(0, kClashPrefix);
    }
  }
  return columns;
}

}  // namespace kinfant::ratings
