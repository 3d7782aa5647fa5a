#pragma once

#include <string>

namespace kinfant {

/// What made some poses. Each tracker has its own errors, so a model suits only its own.
struct TrackerIdentity {
  std::string name;            // The poses' `source`; empty if unknown.
  std::string weights_sha256;  // Empty if unknown, as for any pose file.

  /// False if what is known of both differs.
  [[nodiscard]] bool may_be(const TrackerIdentity& other) const;

  /// For a sentence, such as "the tracker 'openpose'".
  [[nodiscard]] std::string describe() const;

  bool operator==(const TrackerIdentity& other) const = default;
};

}  // namespace kinfant
