#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "core/cohort.h"

namespace kinfant::study {

/// The ids under which a recording leaves its study. `family` is empty if it has none.
struct NewIds {
  std::string recording;
  std::string infant;
  std::string family;
};

/// The way from a bundle's ids back to the study's, which lies in the study's private folder.
///
/// New ids are drawn at random, so nothing can be computed from them, and then stay the same. They
/// have no digit and no vowel, so none reads as a date or a word. Letter case and spacing do not
/// count in a name.
class ExportKey {
 public:
  /// Empty for a study that was never exported. Throws InputError if the file is damaged.
  explicit ExportKey(const std::filesystem::path& study);

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }

  /// The new id of one `kind` of thing, such as "site", which starts with that word.
  [[nodiscard]] std::string id_for(const std::string& kind, std::string_view name);

  /// `key` is the recording's in the study, which outlasts a change of its id or its infant.
  [[nodiscard]] NewIds ids_for(const std::string& key, const CohortRecording& recording);

  /// Removes an infant with the recordings of `own_keys`, any others that were exported as its and
  /// are not among `kept_keys`, and the ids that only those had. Returns the new ids of the
  /// infant and its recordings.
  std::set<std::string> forget(std::string_view infant, const std::set<std::string>& own_keys,
                               const std::set<std::string>& kept_keys);

  void save() const;

 private:
  struct ExportedRecording {
    std::string new_id;
    std::string recording;          // Its id in the study, when it was last exported.
    std::string infant;             // The new id of its infant then.
    std::set<std::string> went_as;  // Every new id of an infant or a family that it has borne.
  };

  [[nodiscard]] std::string draw(std::string_view kind);

  std::filesystem::path file_;
  std::map<std::string, std::map<std::string, std::string>> ids_;  // By kind, and then by name.
  std::map<std::string, ExportedRecording> recordings_;            // By key.
  std::set<std::string> taken_;
};

}  // namespace kinfant::study
