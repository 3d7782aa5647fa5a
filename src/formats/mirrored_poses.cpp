#include "formats/mirrored_poses.h"

#include <algorithm>

#include "core/error.h"

namespace kinfant::formats {

Finding mirrored_finding() {
  return {.code = std::string(kMirrored),
          .message = with_option_names(
              "The file's poses were made with `mirror`, so they are already flipped back, and "
              "`mirror` does not flip them again.")};
}

bool says_mirrored(std::span<const Finding> findings) {
  return std::ranges::count(findings, kMirrored, &Finding::code) > 0;
}

}  // namespace kinfant::formats
