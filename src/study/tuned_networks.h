#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

// A tuned network may be saved anywhere. Notes of which videos went into it, in the user's models
// folder and in the private folder of each study that it learned from, let `withdraw` name it.

namespace kinfant::study {

/// `videos` are the hashes of their content. Gives the folders that could take no note.
[[nodiscard]] std::vector<std::filesystem::path> note_network(
    const std::filesystem::path& network, const std::string& sha256,
    const std::set<std::string>& videos, const std::vector<std::filesystem::path>& studies);

/// Each noted network that any of the videos went into, as its path and the start of its hash.
[[nodiscard]] std::set<std::string> networks_holding(const std::set<std::string>& videos,
                                                     const std::filesystem::path& study);

}  // namespace kinfant::study
