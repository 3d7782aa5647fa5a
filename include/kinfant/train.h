#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "kinfant/method.h"
#include "kinfant/screening_model.h"
#include "kinfant/study.h"

namespace kinfant {

struct TrainOptions {
  std::string target;  // The column to predict.
  /// The class to detect. Two classes need it unless they are 0 and 1. Among more, it is set
  /// against all the rest.
  std::optional<std::string> positive;
  Method method;
  int folds = 5;  // Of the cross-validation for the model's card; 0 for none.

  /// Of two classes, the score above which an infant is positive: a number, or one that is learned
  /// from the training infants as "youden", "sensitivity=0.9" or "specificity=0.9".
  std::string threshold = "0.5";
  bool calibrate = false;  // Whether to learn probabilities from the scores of two classes.
  std::uint64_t seed = 0;
  int threads = 1;  // Never changes the result.
  Device device = Device::kCpu;

  /// If not empty, a folder in which finished tasks are kept, and found again after a stop. It is
  /// patient data, and the caller's to remove. A study's folder gets a note of it, so that
  /// `kinfant withdraw` removes it too if its name ends with "kinfant-parts".
  std::filesystem::path cache;
  /// Told at the end, a sentence at a time, what was found in the cache, and which recordings were
  /// left out and why. May be empty.
  std::function<void(const std::string& sentence)> note;
};

/// Learns a model from all of a study's labelled, assessable recordings. The figures on its card
/// are those that `evaluate` gives with the same options. Without a `cache` it writes no file.
///
/// Throws Interrupted, or InputError for a bad option and for a study that would give meaningless
/// figures: under three unrelated infants in a class, an infant in two classes, the same poses
/// under two infants, or more than one tracker.
[[nodiscard]] KINFANT_API std::shared_ptr<const ScreeningModel> train(const Study& study,
                                                                      const TrainOptions& options,
                                                                      const Control& control = {});

/// Writes a model from `train` or `read_model`, whole or not at all, replacing any file of that
/// name. The file has the model's `sha256`. Throws InputError if it cannot.
KINFANT_API void write_model(const ScreeningModel& model, const std::filesystem::path& path);

}  // namespace kinfant
