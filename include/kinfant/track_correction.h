#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "kinfant/joint.h"
#include "kinfant/point.h"

namespace kinfant {

/// What a person says of one joint. Frames, pixels and sides are those of the pose file that the
/// analysis writes. Of several corrections, each applies to what the earlier ones gave.
struct TrackCorrection {
  enum class Kind {
    kPlace,  // The joint is at `position`.
    kHide,   // It cannot be seen.
    kSwap,   // It and the same joint of the other side have each other's names.
  };

  Kind kind = Kind::kPlace;
  Joint joint{};
  int frame = 0;
  std::optional<int> last_frame;  // To hide or swap over a stretch.
  /// Optional for a swap: the joint's mean place over the stretch once it is made. The swap is then
  /// passed over if the joint is nearer to that already, as with a tracker that has the sides
  /// right.
  Point position;
  std::string where;  // What a message calls it, such as "corrections.csv:4". May be empty.

  [[nodiscard]] int last() const { return last_frame.value_or(frame); }
};

/// Reads a CSV file of `frame,joint,x,y`, as the manual describes it. Throws InputError, naming the
/// row.
[[nodiscard]] KINFANT_API std::vector<TrackCorrection> read_corrections(
    const std::filesystem::path& path);

}  // namespace kinfant
