#include "ratings/recording_keys.h"

#include <fmt/format.h>

#include <array>
#include <map>
#include <set>

#include "cohort/label.h"
#include "cohort/private_folder.h"
#include "system/sha256.h"

namespace kinfant::ratings {
namespace {

/// What must agree, beside the content, for a row to be a known recording.
struct Likeness {
  bool infant = false;
  bool view = false;
  bool id = false;
  bool needs_subject = false;
  bool as_corrected = false;  // The known recording's infant is taken as review has it.
};

/// The strongest first. A rating is of the child who was pointed at, whatever that child is called,
/// so a subject counts for more than the infant's id.
constexpr auto kLikenesses = std::to_array<Likeness>({
    {.infant = true, .view = true, .id = true},
    {.infant = true, .view = true},
    {.view = true, .needs_subject = true},
    {.infant = true, .id = true},
    {.infant = true},
    {.infant = true, .as_corrected = true},
    {.view = true, .id = true},
    {.view = true},
});

std::string signature(const RecordingIdentity& identity, const std::string& infant,
                      const Likeness& likeness) {
  return fmt::format("{} {:?} {:?} {:?} {:?}", identity.input_sha256,
                     likeness.infant ? cohort::label_key(infant) : "",
                     likeness.id ? identity.id : "", likeness.view ? identity.subject : "",
                     likeness.view ? identity.trim : "");
}

struct Candidates {
  std::vector<std::size_t> rows;
  std::vector<std::string> keys;
};

/// Gives a key to each row without one that is like exactly one free recording, and it like no
/// other row.
std::vector<std::string> match(std::vector<std::string> keys,
                               const std::vector<RecordingIdentity>& rows,
                               const std::vector<RegisteredRecording>& known,
                               const Likeness& likeness) {
  std::map<std::string, Candidates> alike;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (keys[i].empty() && !(likeness.needs_subject && rows[i].subject.empty())) {
      alike[signature(rows[i], rows[i].infant, likeness)].rows.push_back(i);
    }
  }
  if (alike.empty()) {
    return keys;
  }
  const std::set<std::string> taken(keys.begin(), keys.end());
  for (const RegisteredRecording& recording : known) {
    if (recording.upload_file.empty() && !taken.contains(recording.key)) {
      const std::string& infant =
          likeness.as_corrected ? recording.infant() : recording.listed.infant;
      alike[signature(recording.listed, infant, likeness)].keys.push_back(recording.key);
    }
  }
  for (const auto& [text, candidates] : alike) {
    if (candidates.rows.size() == 1 && candidates.keys.size() == 1) {
      keys[candidates.rows.front()] = candidates.keys.front();
    }
  }
  return keys;
}

}  // namespace

std::string short_key(std::string_view text) {
  return system::sha256(text).substr(0, cohort::kRecordingKeyDigits);
}

std::vector<std::string> keys_for(const std::vector<RecordingIdentity>& rows,
                                  const std::vector<RegisteredRecording>& known) {
  std::vector<std::string> keys(rows.size());
  for (const Likeness& likeness : kLikenesses) {
    keys = match(std::move(keys), rows, known, likeness);
  }
  std::set<std::string> used;
  for (const RegisteredRecording& recording : known) {
    used.insert(recording.key);
  }
  std::map<std::string, int> uses;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].input_sha256.empty()) {
      keys[i] = short_key("unread " + rows[i].id);
    }
    while (keys[i].empty()) {
      const std::string& content = rows[i].input_sha256;
      const std::string key = short_key(fmt::format("{} {}", content, ++uses[content]));
      keys[i] = used.contains(key) ? "" : key;
    }
  }
  return keys;
}

}  // namespace kinfant::ratings
