#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "batch/plan.h"

// The jobs of a split run, each in files of its own in the private folder, so that no job reads the
// sheet or the ratings, or writes what another does. All throw InputError.

namespace kinfant::batch {

void write_job_file(const std::filesystem::path& study, const BatchJob& job);

/// The job, yet to be configured but with its planned work and state. Nothing if none has the name.
[[nodiscard]] std::optional<BatchJob> read_job_file(const std::filesystem::path& study,
                                                    const std::string& name);

/// With all that the job has left beside it.
void remove_job_file(const std::filesystem::path& study, const std::string& name);

/// An empty message removes an earlier one.
void write_job_failure(const std::filesystem::path& study, const std::string& name,
                       const std::string& message);

/// Empty unless the job's last run failed.
[[nodiscard]] std::string read_job_failure(const std::filesystem::path& study,
                                           const std::string& name);

}  // namespace kinfant::batch
