#pragma once

#include <filesystem>

#include "cli/console.h"

// What `train` and `evaluate` say of the work that they keep until they are done.

namespace kinfant::cli {

/// The result of `job`. If that throws, says what it has left in `folder`.
template <typename Job>
auto telling_what_is_kept(const std::filesystem::path& folder, Console& console, const Job& job) {
  try {
    return job();
  } catch (...) {
    if (std::error_code unreadable; std::filesystem::exists(folder, unreadable)) {
      console.note(
          "The work so far is in {}, and the same command goes on from there. It is patient data: "
          "remove it if you will not.",
          folder.string());
    }
    throw;
  }
}

}  // namespace kinfant::cli
