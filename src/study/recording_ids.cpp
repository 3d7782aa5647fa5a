#include "study/recording_ids.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/regex.hpp>
#include <functional>
#include <map>
#include <ranges>
#include <set>

#include "cohort/input_search.h"
#include "cohort/label.h"
#include "formats/text.h"
#include "study/study_file.h"
#include "system/sha256.h"

namespace kinfant::study {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t kHashDigits = 8;

/// The ids that a row could have, the best first.
std::vector<std::string> candidates_for(const cohort::CohortRow& row) {
  const bool typed = !row.typed_id.empty();
  const std::string stem = row.input.empty() ? "" : cohort::recording_stem(row.input);
  // An id that repeats the file's name is as suspect as that name.
  const formats::DateContext context =
      typed && row.typed_id != stem ? formats::DateContext::kText : formats::DateContext::kFileName;
  const std::string name(
      formats::trim(formats::valid_utf8(row.mask(typed ? row.typed_id : stem, context))));
  const std::string mark = row.recording.input_sha256.empty()
                               ? fmt::format("row{}", row.number)
                               : row.recording.input_sha256.substr(0, kHashDigits);
  if (name.empty() || name.find(formats::kDateMask) != std::string::npos) {
    return {name.empty() ? mark : name + "-" + mark};
  }
  if (typed) {
    return {name};
  }
  const std::string with_infant = row.recording.infant + "-" + name;
  return {name, with_infant, with_infant + "-" + mark};
}

/// Hands out ids, each once.
class IdRegister {
 public:
  /// The first that `fits` and is free; empty if there is none.
  std::string take_first(const std::vector<std::string>& candidates,
                         const std::function<bool(const std::string&)>& fits) {
    for (const std::string& id : candidates) {
      if (fits(id) && take(id)) {
        return id;
      }
    }
    return {};
  }

  std::string take_numbered(const std::string& id) {
    std::string numbered = id;
    while (!take(numbered)) {
      numbered = fmt::format("{}-{}", id, ++repeats_[id] + 1);
    }
    return numbered;
  }

 private:
  bool take(const std::string& id) { return taken_.insert(id).second; }

  std::set<std::string> taken_;
  std::map<std::string, int> repeats_;
};

cohort::CohortSheet flag_repeated_ids(cohort::CohortSheet sheet) {
  std::map<std::string, int> first_typed;
  for (cohort::CohortRow& row : sheet.rows) {
    const auto [first, is_new] = first_typed.try_emplace(row.typed_id, row.number);
    if (!is_new && !row.typed_id.empty() && row.number > 0) {
      row.problems.push_back(
          {cohort::Problem::Effect::kFailsRow, row.number, sheet.id_column,
           fmt::format("repeats the id of row {}. Give each recording its own.", first->second)});
    }
  }
  return sheet;
}

/// The id with what Windows, macOS or a shell's user could trip over replaced, and cut short.
std::string safe_name(const std::string& id) {
  constexpr std::size_t kLongest = 100;
  static const boost::regex unsafe(
      R"([\x00-\x1f\x7f/\\:*?"<>|~]|\A[-. ]|[. ]\z|\A(?:con|prn|aux|nul|com\d|lpt\d)(?=\.|\z))",
      boost::regex::icase);
  return regex_replace(formats::valid_utf8(id.substr(0, kLongest)), unsafe, "_");
}

}  // namespace

cohort::CohortSheet assign_ids(cohort::CohortSheet sheet,
                               const std::vector<RecordingFolder>& existing) {
  std::vector<std::vector<std::string>> candidates(sheet.rows.size());
  std::ranges::transform(sheet.rows, candidates.begin(), candidates_for);
  std::map<std::string, int> wanted_by;
  for (const std::string& id : candidates | std::views::join) {
    ++wanted_by[id];
  }
  std::map<std::string, std::string> held_content;
  for (const RecordingFolder& folder : existing) {
    held_content[folder.state.recording] = folder.state.input_sha256;
  }

  IdRegister ids;
  for (std::size_t i = 0; i < sheet.rows.size(); ++i) {
    if (cohort::CohortRow& row = sheet.rows[i]; !row.typed_id.empty()) {
      row.recording.id = ids.take_numbered(candidates[i].front());
      if (row.number == 0) {
        row.recording.infant = row.recording.id;
      }
    }
  }
  // Then the recordings that the study has, so that no newcomer takes their ids.
  for (std::size_t i = 0; i < sheet.rows.size(); ++i) {
    if (CohortRecording& recording = sheet.rows[i].recording; recording.id.empty()) {
      recording.id = ids.take_first(candidates[i], [&](const std::string& id) {
        return held_content.contains(id) && held_content.at(id) == recording.input_sha256;
      });
    }
  }
  const auto is_unrivalled = [&wanted_by](const std::string& id) { return wanted_by.at(id) == 1; };
  for (std::size_t i = 0; i < sheet.rows.size(); ++i) {
    if (CohortRecording& recording = sheet.rows[i].recording; recording.id.empty()) {
      const std::string id = ids.take_first(candidates[i], is_unrivalled);
      recording.id = id.empty() ? ids.take_numbered(candidates[i].back()) : id;
    }
  }
  return flag_repeated_ids(std::move(sheet));
}

cohort::CohortSheet assign_folders(cohort::CohortSheet sheet, const fs::path& study,
                                   const std::vector<RecordingFolder>& existing) {
  std::map<std::string, fs::path> folder_of;
  std::set<std::string> taken;
  for (const RecordingFolder& folder : existing) {
    const std::string name = folder.path.filename().string();
    taken.insert(cohort::label_key(name));
    // A folder that a killed run left without a state belongs to the id that it is named after.
    const std::string id = folder.state.infant.empty() ? name : folder.state.recording;
    if (!folder_of.contains(id) || id == name) {
      folder_of[id] = folder.path;
    }
  }
  for (cohort::CohortRow& row : sheet.rows) {
    const std::string& id = row.recording.id;
    if (folder_of.contains(id) && id.find('~') == std::string::npos) {
      row.recording.folder = folder_of[id];
      continue;
    }
    std::string name = safe_name(id);
    if (name != id || !taken.insert(cohort::label_key(name)).second) {
      name += "~" + system::sha256(id).substr(0, 2 * kHashDigits);
    }
    row.recording.folder = study / kRecordingsFolderName / name;
  }
  return sheet;
}

}  // namespace kinfant::study
