#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "formats/model_file.h"
#include "methods/method_table.h"
#include "report/model_output.h"

namespace kinfant {

/// Whether the age lies so far outside those that a model learned from that it gets no score.
[[nodiscard]] bool excludes_age(AgeRange learned, int age_days);

/// Where a recording comes from.
struct RecordingOrigin {
  TrackerIdentity tracker;
  std::string input_sha256;
  std::string poses_sha256;  // Of its poses.csv, which is the same however the input was saved.
};

/// A model file, checked and ready to score recordings.
class ScreeningModel {
 public:
  /// Throws InputError, naming `path`, if the bytes are not a sound model of a method that this
  /// program has, or are of a later revision of it. One of an earlier revision has only its card.
  ScreeningModel(std::string_view bytes, const std::filesystem::path& path);
  ScreeningModel(const ScreeningModel&) = delete;
  ScreeningModel& operator=(const ScreeningModel&) = delete;

  [[nodiscard]] const ModelCard& card() const { return file_.card; }
  [[nodiscard]] std::optional<int> same_answer() const { return file_.same_answer; }
  [[nodiscard]] const std::string& sha256() const { return sha256_; }

  /// Why it scores nothing and how to train it again, if its method has been revised. Else empty.
  [[nodiscard]] std::string why_outdated() const;

  /// Throws InputError if the model is a network, and the device is missing.
  void require_device(Device device) const;

  /// The score of an assessable recording, or why it is withheld: the model is outdated, or the
  /// recording lies outside its ages or tracking noise, comes from another tracker, or lacks what
  /// the method needs. The score of a training recording is given, and marked.
  [[nodiscard]] ModelOutput score(const AssessedRecording& recording, const RecordingOrigin& origin,
                                  int threads, Device device) const;

  [[nodiscard]] ModelOutput withhold(std::string reason) const;

 private:
  std::filesystem::path path_;
  std::string sha256_;
  ModelFile file_;
  std::optional<ReadyMethod> method_;     // Unless it is outdated.
  std::unique_ptr<Predictor> predictor_;  // Refers to the two above.
};

[[nodiscard]] std::shared_ptr<const ScreeningModel> load_screening_model(
    const std::filesystem::path& path);

}  // namespace kinfant
