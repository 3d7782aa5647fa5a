#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/cohort.h"
#include "kinfant/point.h"

// A file of predictions as it stands, before its rows are given a meaning.

namespace kinfant::experiment {

inline constexpr std::uintmax_t kMaxPredictionsBytes = 64ULL << 20;
inline constexpr int kMaxPredictedClasses = 20;

/// Followed by a class, it names the column of that class's scores.
inline constexpr std::string_view kClassScorePrefix = "score_";

/// What the file lacks is empty or NaN. A method, an infant or a site has one spelling.
struct PredictionRow {
  int line = 0;
  std::string method, infant, recording, fold, site, label, predicted, positive;
  double score = kMissing;
  double threshold = kMissing;
  double probability = kMissing;
  double age_days = kMissing;
  std::vector<double> class_scores;  // See `PredictionsTable::score_places`.
};

struct PredictionsTable {
  std::string file;
  std::vector<PredictionRow> rows;
  Target labels;
  /// For those of more than two classes that have a column of scores: where it is in a row's.
  std::map<int, int> score_places;
  std::vector<std::vector<std::string>> further;  // The cells of each column that was asked for.
  bool simulated = false;

  /// "file:line", to start a message.
  [[nodiscard]] std::string where(const PredictionRow& row) const;
};

/// Throws InputError for a missing column, a cell that cannot be read, and too many classes.
[[nodiscard]] PredictionsTable read_predictions_table(const std::filesystem::path& path,
                                                      const std::vector<std::string>& further,
                                                      const std::string& encoding);

}  // namespace kinfant::experiment
