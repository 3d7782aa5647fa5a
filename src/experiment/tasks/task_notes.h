#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

// The tasks of a `train` or an `evaluate` lie beside its output, and hold every infant's features.
// A note in the study's private folder says where, so that `withdraw` finds them.

namespace kinfant::experiment {

/// How the name of a folder of tasks ends.
inline constexpr std::string_view kTasksFolderSuffix = "kinfant-parts";

/// Where `study` has its note of the folder `tasks`, if it has one.
[[nodiscard]] std::filesystem::path tasks_note(const std::filesystem::path& study,
                                               const std::filesystem::path& tasks);

/// False if the study cannot be written to, which stops no one from learning from it.
[[nodiscard]] bool note_tasks(const std::filesystem::path& study,
                              const std::filesystem::path& tasks);

/// Removes the folder with all in it, and the studies' notes. Throws InputError if it cannot.
void remove_tasks(const std::filesystem::path& tasks,
                  const std::vector<std::filesystem::path>& studies);

struct RemovedTasks {
  std::vector<std::filesystem::path> removed;
  std::vector<std::filesystem::path> kept;  // Such as another user's.
};

/// Removes each folder of tasks that the study has a note of, and then that note.
RemovedTasks remove_noted_tasks(const std::filesystem::path& study);

}  // namespace kinfant::experiment
