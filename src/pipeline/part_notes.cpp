#include "pipeline/part_notes.h"

#include <set>

#include "core/error.h"
#include "core/input_file.h"
#include "core/sha256.h"
#include "core/staged_files.h"
#include "study/private_folder.h"

namespace kinfant {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view kNotePrefix = "parts-at-";

std::string full_name(const fs::path& parts) {
  return fs::weakly_canonical(fs::absolute(parts).parent_path()) / parts.filename();
}

}  // namespace

fs::path parts_note(const fs::path& study, const fs::path& parts) {
  return private_folder(study) / fmt::format("{}{:.16}", kNotePrefix, sha256(full_name(parts)));
}

bool note_parts(const fs::path& study, const fs::path& parts) {
  const fs::path note = parts_note(study, parts);
  try {
    if (std::error_code unreadable; !fs::exists(note, unreadable)) {
      make_private_folder(study, private_folder(study));
      write_file(note, full_name(parts));
    }
  } catch (const InputError&) {
    return false;
  }
  return true;
}

RemovedParts remove_noted_parts(const fs::path& study) {
  const fs::path holder = private_folder(study);
  if (!fs::exists(holder)) {
    return {};
  }
  std::set<fs::path> notes;
  for (const fs::directory_entry& entry : fs::directory_iterator(holder)) {
    if (entry.path().filename().string().starts_with(kNotePrefix)) {
      notes.insert(entry.path());
    }
  }
  RemovedParts parts;
  for (const fs::path& note : notes) {
    const std::string folder = fs::is_empty(note) ? "" : read_start(note);
    std::error_code error;
    // Whatever a damaged note may name, nothing else is removed.
    if (folder.ends_with(kPartsFolderSuffix) && fs::remove_all(folder, error) > 0) {
      (error ? parts.kept : parts.removed).emplace_back(folder);
    }
    if (!error) {
      fs::remove(note);
    }
  }
  return parts;
}

}  // namespace kinfant
