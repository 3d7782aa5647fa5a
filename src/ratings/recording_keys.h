#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/recording_view.h"

namespace kinfant::ratings {

/// What tells one row of a sheet from another.
struct RecordingIdentity {
  std::string input_sha256;
  std::string id;
  std::string infant;
  std::string subject;  // The cells that say who in the picture is meant, as one text.
  std::string trim;     // Likewise.

  bool operator==(const RecordingIdentity& other) const = default;
};

struct RegisteredRecording {
  std::string key;
  RecordingIdentity listed;  // As the sheet last had it, or as it was uploaded.
  std::string upload_file;   // Its name in its folder of the uploads; empty for a sheet's row.
  std::optional<int> upload_age_days;
  RecordingCorrection correction;

  [[nodiscard]] const std::string& infant() const {
    return correction.infant ? *correction.infant : listed.infant;
  }
};

/// 16 hexadecimal digits of a hash of `text`.
[[nodiscard]] std::string short_key(std::string_view text);

/// For each row of a sheet, the key of the known recording that it is, or else a new key.
///
/// A row can only be a recording of the same content. It must also agree in the infant, or in both
/// subject and trim, since one video may show twins, and no other row may fit as well. One whose
/// content is unknown gets a key that no recording has.
[[nodiscard]] std::vector<std::string> keys_for(const std::vector<RecordingIdentity>& rows,
                                                const std::vector<RegisteredRecording>& known);

}  // namespace kinfant::ratings
