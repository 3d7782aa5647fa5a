#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "kinfant/finding.h"
#include "kinfant/skeleton.h"

namespace kinfant::formats {

struct MatchedJoints {
  Skeleton skeleton;              // The file's points, in the file's order.
  std::vector<Finding> findings;  // Says so if a hand stands in for a wrist, or the like.
};

/// Gives Kinfant's name to each point that is one of its joints, and leaves the others theirs.
///
/// `chosen` maps the file's names to Kinfant's and overrules the synonyms. Throws InputError,
/// starting with `where`, if it names what does not exist, or if two points fit a joint equally.
[[nodiscard]] MatchedJoints match_joints(const std::vector<std::string>& names,
                                         const std::map<std::string, std::string>& chosen,
                                         const std::string& where);

/// The same for all ways to write one point's name: in any case, in full-width letters, and with
/// accents that are stored apart from their letters.
[[nodiscard]] std::string point_key(std::string_view name);

}  // namespace kinfant::formats
