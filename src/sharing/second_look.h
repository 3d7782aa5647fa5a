#pragma once

#include "sharing/infant_place.h"
#include "system/worker_pool.h"
#include "tracking/network/pose_network.h"

namespace kinfant::sharing {

enum class Sight {
  kInfantAlone,
  kUnconfirmed,  // No body lies where the poses say, with its head under the cover.
  kSomeoneElse,  // Another body, or a face outside the cover.
};

/// Searches one picture afresh. Tracking cannot vouch for a frame: it looks for other people as
/// rarely as once a minute, and only for those whose trunk is in view.
[[nodiscard]] Sight second_look(const video::Picture& picture, const InfantPlace& place,
                                const tracking::Estimator& estimator, system::WorkerPool& pool);

}  // namespace kinfant::sharing
