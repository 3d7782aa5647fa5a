#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

namespace kinfant::study {

struct ContentHash {
  std::string sha256;  // As `sha256_of_input` gives it.
  /// Stands for the file as it is on the disk now. Empty if it changed so lately that a further
  /// change might not show in its times.
  std::string stamp;
};

/// The content hash of each stamp that a study has seen, so that unchanged files are not read.
///
/// A stamp is a hash of the file's `FileStamp` and of its first bytes. Those keep the stamp from
/// being guessed, since the date of a video's file is often that of its recording.
using KnownHashes = std::map<std::string, std::string>;

/// Empty if the study has none, or they cannot be read.
[[nodiscard]] KnownHashes read_known_hashes(const std::filesystem::path& study);

void write_known_hashes(const std::filesystem::path& study, const KnownHashes& hashes);

/// The content hash that each row's file had when it was last read, by a hash of the row's infant
/// and of the file's name as typed. That can be guessed, so it lies in the private folder.
using ListedContents = std::map<std::string, std::string>;

/// Empty if the study has none, or they cannot be read.
[[nodiscard]] ListedContents read_listed_contents(const std::filesystem::path& study);

void write_listed_contents(const std::filesystem::path& study, const ListedContents& contents);

/// Removes these content hashes from both.
void forget_contents(const std::filesystem::path& study, const std::set<std::string>& contents);

/// For a file or a folder of frames. Throws InputError if it is absent, empty or unreadable.
[[nodiscard]] ContentHash hash_input(const std::filesystem::path& input, const KnownHashes& known);

}  // namespace kinfant::study
