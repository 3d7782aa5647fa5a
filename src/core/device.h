#pragma once

namespace kinfant {

/// Where a network runs: the pose network or a screening method's.
enum class Device { kCpu, kCuda };

}  // namespace kinfant
