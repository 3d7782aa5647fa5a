#pragma once

#include <map>
#include <string>

#include "core/cohort.h"
#include "study/export_key.h"

namespace kinfant::sharing {

/// The name in a bundle of each tracker of `cohort`, by its name and its weights' hash.
using SharedTrackers = std::map<std::pair<std::string, std::string>, std::string>;

/// A known tool, a listed network and the built-in part model keep their names. Any other name may
/// be a person's, and becomes a new id, around which "parts:" and "+flow" stay.
///
/// A bundle has no hashes, so its names alone must keep apart what a model must not mix: other
/// weights get another id, even if their file bears a public name. Weights whose file was renamed
/// go by their public name, or else by the id of their first row's.
[[nodiscard]] SharedTrackers shared_trackers(const Cohort& cohort, study::ExportKey& key);

}  // namespace kinfant::sharing
