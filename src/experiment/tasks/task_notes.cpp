#include "experiment/tasks/task_notes.h"

#include <set>

#include "cohort/private_folder.h"
#include "core/error.h"
#include "system/input_file.h"
#include "system/sha256.h"
#include "system/staged_files.h"

namespace kinfant::experiment {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view kNotePrefix = "parts-at-";

std::string full_name(const fs::path& tasks) {
  return fs::weakly_canonical(fs::absolute(tasks).parent_path()) / tasks.filename();
}

}  // namespace

fs::path tasks_note(const fs::path& study, const fs::path& tasks) {
  return cohort::private_folder(study) /
         fmt::format("{}{:.16}", kNotePrefix, system::sha256(full_name(tasks)));
}

bool note_tasks(const fs::path& study, const fs::path& tasks) {
  const fs::path note = tasks_note(study, tasks);
  try {
    if (std::error_code unreadable; !fs::exists(note, unreadable)) {
      cohort::make_private_folder(study, cohort::private_folder(study));
      system::write_file(note, full_name(tasks));
    }
  } catch (const InputError&) {
    return false;
  }
  return true;
}

void remove_tasks(const fs::path& tasks, const std::vector<fs::path>& studies) {
  std::error_code error;
  fs::remove_all(tasks, error);
  if (error) {
    throw input_error(
        "{}: cannot be removed: {}. The results are written. Remove it by hand, since it holds "
        "patient data.",
        tasks.string(), error.message());
  }
  for (const fs::path& study : studies) {
    fs::remove(tasks_note(study, tasks), error);  // One that stays does no harm.
  }
}

RemovedTasks remove_noted_tasks(const fs::path& study) {
  const fs::path holder = cohort::private_folder(study);
  if (!fs::exists(holder)) {
    return {};
  }
  std::set<fs::path> notes;
  for (const fs::directory_entry& entry : fs::directory_iterator(holder)) {
    if (entry.path().filename().string().starts_with(kNotePrefix)) {
      notes.insert(entry.path());
    }
  }
  RemovedTasks tasks;
  for (const fs::path& note : notes) {
    const std::string folder = fs::is_empty(note) ? "" : system::read_start(note);
    std::error_code error;
    // Whatever a damaged note may name, nothing else is removed.
    if (folder.ends_with(kTasksFolderSuffix) && fs::remove_all(folder, error) > 0) {
      (error ? tasks.kept : tasks.removed).emplace_back(folder);
    }
    if (!error) {
      fs::remove(note);
    }
  }
  return tasks;
}

}  // namespace kinfant::experiment
