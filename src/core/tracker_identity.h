#pragma once

#include <string>

namespace kinfant {

/// Of Kinfant's own video trackers. It rises whenever the same video, weights and options would
/// give other poses, and `batch` then tracks every video again.
inline constexpr int kTrackerRevision = 2;

/// Its files name no revision, and a pose file of it is still written without one.
inline constexpr int kFirstTrackerRevision = 1;

/// What made some poses. Each tracker has its own errors, so a model suits only its own.
struct TrackerIdentity {
  std::string name;            // The poses' `source`; empty if unknown.
  std::string weights_sha256;  // Empty if unknown, as for any pose file.
  int revision = 0;            // 0 unless one of Kinfant's trackers is known to have made them.

  /// False if what is known of both differs.
  [[nodiscard]] bool may_be(const TrackerIdentity& other) const;

  /// Whether the two may be one tracker of Kinfant's, whatever their revisions.
  [[nodiscard]] bool may_be_a_revision_of(const TrackerIdentity& other) const;

  /// With none counted as the first, whose poses cannot always be told from another tool's.
  [[nodiscard]] int revision_or_first() const;

  [[nodiscard]] bool is_earlier_than(int other) const { return revision != 0 && revision < other; }

  /// For a sentence, such as "the tracker 'openpose'".
  [[nodiscard]] std::string describe() const;

  bool operator==(const TrackerIdentity& other) const = default;
};

/// The tracker of a file that names no revision: with the first, if it is plainly Kinfant's. Only
/// a tracked video gives simulated poses without a tracker's name.
[[nodiscard]] TrackerIdentity with_implied_revision(TrackerIdentity tracker, bool simulated);

}  // namespace kinfant
