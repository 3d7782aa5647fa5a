#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kinfant/screening_model.h"

// A model and its output in words, the same on a page and in a terminal. The names in them are the
// user's text.

namespace kinfant::screening {

inline constexpr std::string_view kSimulatedModelNotice =
    "This model was trained on simulated infants. Its output says nothing about a real child.";

inline constexpr std::string_view kInSampleNotice =
    "The model learned from this very recording, so the score says nothing about the infant. For "
    "scores from models that had not seen the infant, run evaluate and read its predictions.csv.";

inline constexpr std::string_view kPatientDataNotice =
    "This model holds the movement features and the classes of single training infants. It is "
    "patient data: store and share it as you do the study.";

struct CardLine {
  std::string label;
  std::string text;
};

[[nodiscard]] std::vector<CardLine> describe_card(const ModelCard& card);

/// For a model that gave the class `answer` to all its training recordings.
[[nodiscard]] std::string same_answer_notice(const ModelCard& card, int answer);

/// What the cross-validation, or the lack of one, gives cause to doubt. Often nothing.
[[nodiscard]] std::vector<std::string> validation_cautions(const ModelCard& card);

/// Such as "10+2 to 15+6 weeks after term".
[[nodiscard]] std::string describe_ages(AgeRange ages);

/// Such as "Score for 'absent'". It says "Probability" only of a calibrated model.
[[nodiscard]] std::string score_title(const ModelCard& card, const ModelScore& answer);

/// To two decimals, but never a rounded 0 or 1, and with more where the threshold would otherwise
/// look the same.
[[nodiscard]] std::string format_score(double score, std::optional<double> beside = {});

/// A sentence on which class the model chose, and why.
[[nodiscard]] std::string describe_choice(const ModelCard& card, const ModelScore& answer);

}  // namespace kinfant::screening
