#pragma once

#include <string>
#include <vector>

#include "report/evaluation_tables.h"

// What the evaluation's page says, and in which order.

namespace kinfant::report {

/// A place for scripts/evaluation.js to draw in.
struct EvaluationChart {
  std::string kind;
  int predictor = -1;  // Into `Evaluation::predictors`; -1 for all of them.
  int item = 0;        // Into that one's `by_column`.
};

struct EvaluationBlock {
  std::string heading;
  std::string note;
  std::vector<EvaluationChart> charts;
  std::vector<EvaluationTable> tables;
  bool paired = false;  // Whether its parts stand two abreast where there is room.
};

struct EvaluationCard {
  std::string id;
  std::string title;
  std::string lead;
  std::vector<EvaluationBlock> blocks;
  bool folded = false;
};

[[nodiscard]] std::vector<EvaluationCard> evaluation_cards(const evaluation::Results& evaluation);

}  // namespace kinfant::report
